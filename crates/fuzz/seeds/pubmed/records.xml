<PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID>1</PMID><Article>
<Journal><Title>Invented Crops</Title><JournalIssue><PubDate><Year>2020</Year><Month>Mar</Month><Day>4</Day></PubDate></JournalIssue></Journal>
<ArticleTitle>Mulch and <i>bean</i> yield</ArticleTitle><Abstract><AbstractText Label="RESULTS">Results: Straw mulch raised yield by 12% (p &lt; 0.05) in 10<sup>3</sup> plots.</AbstractText></Abstract>
<AuthorList><Author><LastName>Moss</LastName><ForeName>Inga</ForeName></Author></AuthorList></Article></MedlineCitation>
<PubmedData><ArticleIdList><ArticleId IdType="doi">10.5555/beans.1</ArticleId><ArticleId IdType="pmc">PMC1</ArticleId></ArticleIdList></PubmedData></PubmedArticle>
<PubmedBookArticle><BookDocument><PMID>2</PMID><Book><BookTitle>Straw</BookTitle><PubDate><MedlineDate>2019 Spring</MedlineDate></PubDate></Book></BookDocument></PubmedBookArticle>
</PubmedArticleSet>
