<worksheet><sheetData>
<row r="1"><c r="A1" t="inlineStr"><is><t>Title</t></is></c><c r="B1" t="inlineStr"><is><t>Date</t></is></c><c r="C1" t="inlineStr"><is><t>Authors</t></is></c></row>
<row r="2"><c r="A2" t="inlineStr"><is><t>Mulch and bean yield</t></is></c><c r="B2" s="1"><v>45292</v></c><c r="C2" t="inlineStr"><is><t>Moss, I.</t></is></c></row>
</sheetData></worksheet>
