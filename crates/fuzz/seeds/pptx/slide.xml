<sld xmlns:r="r"><sldIdLst><sldId r:id="a"/></sldIdLst><R Id="a" Target="slide.xml"/>
<sp><nvSpPr><nvPr><ph type="title"/></nvPr></nvSpPr><p><r><t>Yields</t></r></p></sp>
<p><r><t>10</t></r><r><rPr baseline="30000"><latin typeface="Symbol"/></rPr><t>6</t></r></p>
<tbl><tblPr firstRow="1"/><tr><tc rowSpan="2"><p><r><t>Crop</t></r></p></tc><tc gridSpan="2"><p><r><t>Yield</t></r></p></tc><tc hMerge="1"/></tr>
<tr><tc vMerge="1"/><tc><p><r><t>4</t></r></p></tc><tc><p><r><t>5</t></r></p></tc></tr></tbl>
<R Id="b" Target="chart.xml"/><chart r:id="b"><ser><tx><v>Share</v></tx><cat><pt idx="0"><v>North</v></pt></cat>
<val><formatCode>0.0%</formatCode><pt idx="0"><v>0.085</v></pt></val></ser></chart></sld>
