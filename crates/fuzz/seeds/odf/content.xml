<c><styles><style family="text" name="Up" parent-style-name="Up"><text-properties text-position="33% 58%" font-size="9pt"/></style></styles>
<body><text><h outline-level="2">Yields</h><p>10<span style-name="Up">6</span><note><note-citation>1</note-citation><note-body><p>Counted.</p></note-body></note></p>
<table><table-header-rows><table-row><table-cell number-rows-spanned="2"><p>Crop</p></table-cell><table-cell number-columns-spanned="2"><p>Yield</p></table-cell></table-row></table-header-rows>
<table-row><covered-table-cell/><table-cell number-columns-repeated="2"><p>4</p></table-cell></table-row></table></text>
<presentation><page><frame class="title"><p>Beans</p></frame><notes><p>Smile.</p></notes></page></presentation></body></c>
