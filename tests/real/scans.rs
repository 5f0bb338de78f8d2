//! Real pages, printed to images with Poppler and read back with the real Tesseract.

use crate::common::*;
use crate::data;
use std::process::Command;

/// A PDF whose one page is a JPEG, of this size at 200 dpi.
fn scan(jpeg: &[u8], (width, height): (u32, u32)) -> Vec<u8> {
    let (across, up) = (width * 72 / 200, height * 72 / 200);
    let stream = |entries: &str, data: &[u8]| {
        [format!("<<{entries}/Length {}>>\nstream\n", data.len()).as_bytes(), data, b"\nendstream"]
            .concat()
    };
    let image = format!(
        "/Subtype/Image/Width {width}/Height {height}/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/DCTDecode"
    );
    let objects = [
        "<</Type/Catalog/Pages 2 0 R>>".into(),
        "<</Type/Pages/Count 1/Kids[3 0 R]>>".into(),
        format!("<</Type/Page/Parent 2 0 R/MediaBox[0 0 {across} {up}]/Resources<</XObject<</I 5 0 R>>>>/Contents 4 0 R>>").into(),
        stream("", format!("{across} 0 0 {up} 0 0 cm /I Do").as_bytes()),
        stream(&image, jpeg),
    ];
    let (mut file, mut table) = (b"%PDF-1.4\n".to_vec(), String::new());
    for (number, object) in (1..).zip(objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), &object, b"\nendobj\n"].concat());
    }
    let trailer = format!("trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", file.len());
    file.extend(format!("xref\n0 6\n0000000000 65535 f \n{table}{trailer}").bytes());
    file
}

#[test]
#[ignore = "needs the collections, Poppler and Tesseract"]
fn scanned_columns_and_tables_are_read_and_cited_as_ocr() {
    for (name, page, question, phrase) in [
        (
            "map-reduce.pdf",
            "1",
            "Do programmers find the system easy to use?",
            "a typical MapReduce computation processes many terabytes of data on thousands of machines",
        ),
        ("BESTBUY_2023_10K.pdf", "40", "What was the gross profit?", "January 28, 2023: 9,912"),
    ] {
        let mut print = Command::new("pdftoppm");
        print.args(["-jpeg", "-r", "200", "-W", "1700", "-H", "2000", "-f", page, "-l", page]);
        let jpeg = print.arg(data(&format!("files/{name}"))).output().unwrap().stdout;
        let mut scratch = Scratch::new();
        scratch.set("PATH", std::env::var_os("PATH").unwrap());
        std::fs::write(scratch.path("scan.pdf"), scan(&jpeg, (1700, 2000))).unwrap();
        let args = ["run", question, "--corpus", "scan.pdf", "--mind", "lexical", "--json"];
        let result = scratch.inquest(&args).json();
        let sql = "SELECT text FROM texts JOIN sources USING (sha256)";
        assert_has(&scratch.column::<String>(sql)[0], phrase);
        assert_has(text(&result["report"]), "OCR");
    }
}
