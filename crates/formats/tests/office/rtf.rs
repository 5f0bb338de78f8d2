use crate::*;

fn rtf(body: &str) -> String {
    let header = r"{\rtf1\ansi\ansicpg1252\deff0{\fonttbl{\f0 Arial;}{\f1\fcharset2{\*\panose 05}Symbol;}
{\f2\fcharset204 Arial Cyr;}{\f3\fcharset128 Mincho;}}{\colortbl;\red0;}
{\stylesheet{Normal;}{\s1\b heading 1;}{\s2 heading 2;}{\*\cs9 Strong;}}
{\info{\title Log}{\author Inga Moss}{\operator Tom}{\creatim\yr2031\mo4\dy2}}{\header Draft\par}";
    format!("{header}{body}}}")
}

#[test]
fn text_is_decoded_and_keeps_its_meaning() {
    for (body, expected) in [
        (r"Caf\'e9 \{1\} a\_b\~c\emdash d", "Café {1} a-b c—d"),
        (r"{\f2\'e1\'ee\'e1} {\f3\'93\'a4\'83\\}", "боб 豆ソ"),
        (r"\u8804?5 {\uc2\u35910\'93\'a4}\u8805\'3f6 \uc0\u-10179\u-8704 !", "≤5 豆≥6 😀!"),
        (r"{\upr{Ansi}{\*\ud{\u945?}}}", "α"),
        (r"50 {\f1 m}g, {\f1 -}70 {\f1\'b0}C {\f1\u-3933\'a3}", "50 µg, −70 °C ≤"),
        (r#"50 {\field{\*\fldinst SYMBOL 109 \\f "Symbol"}{\fldrslt\f1 m}}g"#, "50 µg"),
        (r#"{\field{\*\fldinst{HYPERLINK "x"}}{\fldrslt the site}}"#, "the site"),
        (
            r"10{\super 6} or 10\super -3\nosupersub  or 10{\up6 2} CO{\sub 2}",
            "10⁶ or 10⁻³ or 10² CO2",
        ),
        (r"It is \strike 120\strike0 {\v 1}{\deleted 2}{\striked1 3}180.", "It is 180."),
        (r"A{\pict\bin3 }}}00}{\*\unknown no}{\object{\*\objdata 01}{\result B}}", "AB"),
        ("One\\\nTwo\\par{\\listtext 1.\\tab}Three\\par", "One\n\nTwo\n\n- Three"),
        (
            r"4,200{\super\chftn}{\footnote\pard\plain\chftn  Counted.} came.",
            "4,200¹ came.\n\nFootnotes\n\n¹ Counted.",
        ),
        (
            r"A{\shp{\*\shpinst{\sp{\sn x}{\sv 1}}{\shptxt Box\par}}{\shprslt Box}}B\par",
            "AB\n\nBox",
        ),
        (r"{\mmath{\*\moMath{\msSup{\msSupPr}{\me{\mr 10}}{\msup{\mr 6}}}}{\mmathPict x}}", "10⁶"),
    ] {
        assert_eq!(read(rtf(body)).text, expected);
    }
    assert_eq!(read(r"{\rtf1\ansi\ansicpg1251 \'e1\'ee\'e1}").text, "боб");
    assert_eq!(read(r"{\rtf1{\fonttbl\f0\fswiss Arial;\f1 Symbol;}\f0 5 \f1 m}").text, "5 µ");
}

#[test]
fn properties_and_headings_are_read() {
    let document = read(rtf(r"{\field{\*\fldinst TOC}{\fldrslt Fees rose 3\par}}
\pard\s1 Harbour\par\pard\s2 Boats\par\pard{\b Ferries}\par One sank.\par"));
    assert_eq!(section(&document, "Fees rose").1, SectionRole::Contents);
    assert_eq!(section(&document, "One sank").0, ["Harbour", "Boats", "Ferries"]);
    let meta = document.meta;
    assert_eq!((&*meta.title, &*meta.authors[0], meta.published), ("Log", "Inga Moss", None));
}

#[test]
fn a_table_keeps_its_merged_cells_even_inside_another() {
    let rows = [
        (r"\trhdr\clvmgf\cellx900\clvmgf\cellx1800\cellx3600", "Farm|Crop|Yield|"),
        (r"\trhdr\clvmrg\cellx900\clvmrg\cellx1800\cellx2700\cellx3600", "||2030|2031|"),
        (r"\clvmgf\cellx900\cellx1800\cellx2700\cellx3600", "North|Beans|4|5|"),
        (r"\clvmrg\cellx900\cellx1805\cellx2700\cellx3600", "|Peas|6|7|"),
    ];
    let outer = rows.map(|(format, cells)| {
        format!(r"\trowd{format}\pard\intbl {}\row", cells.replace('|', r"\cell "))
    });
    let inner = rows.map(|(format, cells)| {
        let cells = cells.replace('|', r"\nestcell ");
        format!(r"\pard\intbl\itap2 {cells}{{\*\nesttableprops\trowd{format}\nestrow}}{{\nonesttables\par}}")
    });
    for table in [outer.concat(), inner.concat() + r"\pard\intbl\cell\trowd\cellx4000\row"] {
        let document = read(rtf(&format!(r"{table}\pard After.\par")));
        assert_merged_table(&document);
        assert!(document.text.ends_with("\n\nAfter."));
    }
}

#[test]
fn damage_and_limits_are_named() {
    let read = |file: &str| inquest_formats::bytes(file.as_bytes(), "file");
    let cut = read(r"{\rtf1 Kept.\par{\b").unwrap();
    assert!(cut.documents[0].text == "Kept." && cut.skipped[0].contains("cut short"));
    let dos = read(r"{\rtf1\pc Caf\'82}").unwrap();
    assert!(dos.documents[0].text == "Caf\u{fffd}" && dos.skipped[0].contains("code page 437"));
    assert!(read(&rtf(&"{".repeat(100_000))).unwrap_err().contains("nest deeper"));
}
