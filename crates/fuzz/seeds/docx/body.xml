<w:document xmlns:w="w"><w:title>Harvest</w:title><w:creator>Inga Moss; Tom Reed</w:creator><w:created>2030-03-04</w:created>
<w:style w:styleId="Kop"><w:name w:val="heading 1"/></w:style><w:body>
<w:p><w:pPr><w:pStyle w:val="Kop"/></w:pPr><w:r><w:t>Yields</w:t></w:r></w:p>
<w:p><w:pPr><w:numPr/></w:pPr><w:r><w:t>Beans &amp; </w:t><w:tab/><w:t>peas</w:t></w:r><w:del><w:t>no</w:t></w:del>
<w:txbxContent><w:p><w:t>A box.</w:t></w:p></w:txbxContent></w:p>
<w:tbl><w:tr><w:tblHeader/><w:tc><w:vMerge w:val="restart"/><w:t>Crop</w:t></w:tc><w:tc><w:gridSpan w:val="2"/><w:t>Yield</w:t></w:tc></w:tr>
<w:tr><w:tc><w:vMerge/></w:tc><w:tc><w:t>2029</w:t></w:tc><w:tc><w:t>2030</w:t></w:tc></w:tr>
<w:tr><w:gridBefore w:val="1"/><w:tc><w:t>4</w:t></w:tc><w:tc><w:t>5</w:t></w:tc></w:tr>
</w:tbl></w:body></w:document>
