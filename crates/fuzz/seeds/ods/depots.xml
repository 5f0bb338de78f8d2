<d><style name="a"><text-properties text-position="super 58%" font-weight="bold"/></style>
<table name="Invented"><table-row><table-cell number-rows-spanned="2"><p>Depot</p></table-cell><table-cell number-columns-spanned="2"><p>Churn<span style-name="a">1</span></p></table-cell></table-row>
<table-row><covered-table-cell/><table-cell date-value="2030-01-01"><p>Jan 2030</p></table-cell><table-cell value="2031"><p>2031</p></table-cell></table-row>
<table-row number-rows-repeated="2"><table-cell><p>Ash &amp; Co</p></table-cell><table-cell value="0.085" number-columns-repeated="2"><p>8,5 %</p></table-cell></table-row></table></d>
