<d><style styleId="Up"><basedOn val="Up"/><rPr><vertAlign val="superscript"/></rPr></style>
<p><pPr><pStyle val="TOC1"/></pPr><r><fldChar fldCharType="begin"/><instrText>TOC</instrText><fldChar fldCharType="separate"/><t>Yields 2</t><fldChar fldCharType="end"/></r></p>
<p><r><rPr><b/><sz val="28"/></rPr><t>Yields</t></r></p>
<p><r><t>10</t></r><r><rPr><rStyle val="Up"/></rPr><t>6</t></r><r><sym font="Symbol" char="F06D"/><footnoteReference id="2"/></r>
<r><rPr><strike/></rPr><t>no</t></r><oMath><f><num><t>1</t></num><den><d><e><t>2</t></e></d></den></f></oMath></p>
<tbl><tr><trPr><tblHeader/></trPr><tc><tcPr><vMerge val="restart"/></tcPr><p><t>Crop</t></p></tc><tc><tcPr><gridSpan val="2"/></tcPr><p><t>Yield</t></p></tc></tr>
<tr><tc><tcPr><vMerge/></tcPr></tc><tc><p><t>2029</t></p></tc><tc><p><t>2030</t></p></tc></tr>
<tr><trPr><gridBefore val="1"/></trPr><tc><p><t>4</t></p></tc><tc><p><t>5</t></p></tc></tr></tbl></d>
