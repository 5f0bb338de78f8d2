<worksheet><sheetData>
<row r="1"><c r="A1" t="inlineStr"><is><t>Crop</t></is></c><c r="B1" t="inlineStr"><is><t>Tonnes</t></is></c><c r="C1" t="inlineStr"><is><t>Hours</t></is></c></row>
<row r="2"><c r="A2" t="inlineStr"><is><t>Beans</t></is></c><c r="B2"><v>4.1</v></c><c r="C2" s="2"><v>1.5</v></c><c t="b"><v>1</v></c><c t="e"><v>#N/A</v></c></row>
</sheetData></worksheet>
