//! Equations on one line, as in `(a+b)/2` or `10⁶`.

use crate::scripts;
use crate::xml::{Node, NodeExt};

/// Office Math, as in DOCX and PPTX.
pub fn omml(node: Node) -> String {
    let part = |name| node.first(name).map(omml).unwrap_or_default();
    let parts = |name| Vec::from_iter(node.all(name).into_iter().map(omml));
    let setting = |path, default| {
        node.first(path).and_then(|it| it.attribute("val")).unwrap_or(default).to_string()
    };
    match node.name() {
        "t" => node.text().unwrap_or_default().into(),
        "del" | "moveFrom" => String::new(),
        "r" if is_dropped(node) => String::new(),
        "f" => fraction(&part("num"), &part("den")),
        "sSup" | "sSub" | "sSubSup" => scripted(part("e"), &part("sub"), &part("sup")),
        "sPre" => scripted(" ".into(), &part("sub"), &part("sup")) + &part("e"),
        "limLow" => scripted(part("e"), &part("lim"), "") + " ",
        "limUpp" => scripted(part("e"), "", &part("lim")) + " ",
        "rad" => root(&part("deg"), &part("e")),
        "nary" => {
            scripted(setting("naryPr/chr", "∫"), &part("sub"), &part("sup")) + " " + &part("e")
        }
        "func" => format!("{} {}", part("fName"), part("e")),
        "d" => {
            let separator = setting("dPr/sepChr", "|").chars().take(1).collect::<String>();
            setting("dPr/begChr", "(") + &parts("e").join(&separator) + &setting("dPr/endChr", ")")
        }
        "m" => parts("mr").join("; "),
        "mr" => parts("e").join(", "),
        "eqArr" => parts("e").join("; "),
        _ => node.elements().map(omml).collect(),
    }
}

fn is_dropped(run: Node) -> bool {
    let mut settings = run.all("rPr").into_iter().flat_map(Node::elements);
    settings.any(|it| {
        matches!(it.name(), "strike" | "dstrike" | "vanish")
            && !matches!(it.attribute("val"), Some("0" | "false" | "off"))
    })
}

/// MathML, as in OpenDocument and HTML.
pub fn mathml(node: Node) -> String {
    let parts = Vec::from_iter(node.elements().map(mathml));
    match (node.name(), &parts[..]) {
        ("annotation" | "annotation-xml", _) => String::new(),
        (_, []) => node.full_text(),
        ("mfrac", [above, below]) => fraction(above, below),
        ("msup" | "mover", [base, above]) => scripted(base.clone(), "", above),
        ("msub" | "munder", [base, below]) => scripted(base.clone(), below, ""),
        ("msubsup" | "munderover", [base, below, above]) => scripted(base.clone(), below, above),
        ("mroot", [base, degree]) => root(degree, base),
        ("msqrt", _) => root("", &parts.concat()),
        ("mtable", _) => parts.join("; "),
        ("mtr", _) => parts.join(" "),
        _ => parts.concat(),
    }
}

/// The space keeps one and a half from reading as `11/2`.
fn fraction(numerator: &str, denominator: &str) -> String {
    format!(" {}/{} ", grouped(numerator), grouped(denominator))
}

fn root(degree: &str, radicand: &str) -> String {
    format!("{}√({})", scripts::superscript(degree), radicand.trim())
}

fn scripted(base: String, below: &str, above: &str) -> String {
    let below = scripts::subscript(&base, &grouped(below));
    let raised = scripts::superscript(above);
    match raised.starts_with('^') {
        true => format!("{base}{below}^{}", grouped(above)),
        false => format!("{base}{below}{raised}"),
    }
}

fn grouped(term: &str) -> String {
    let term = term.trim();
    match term.chars().all(|c| c.is_alphanumeric() || c == '.') {
        true => term.into(),
        false => format!("({term})"),
    }
}
