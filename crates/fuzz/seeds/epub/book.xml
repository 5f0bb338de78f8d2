<p><rootfiles><rootfile full-path="book.opf"/></rootfiles><metadata><title>Beans</title><date>2030-03</date></metadata>
<manifest><item id="a" href="x/../a%20b.xhtml#top"/></manifest><spine><itemref idref="a"/></spine>
<link href="a.css"/><h1>Yields</h1>They rose.</p>
