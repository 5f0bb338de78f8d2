<?xml version="1.0"?>
<feed xmlns:arxiv='a' xmlns:opensearch='o'><opensearch:totalResults>1</opensearch:totalResults>
<entry><id>http://arxiv.org/abs/3001.00001v2</id><title>Mulch &amp; beans</title>
<summary>Straw <![CDATA[mulch]]> raised yield.</summary><published>2030-01-04T10:00:00Z</published>
<author><name>Inga Moss</name></author><link title="pdf" href="https://farm.example/1.pdf"/>
<arxiv:doi>10.5555/beans.1</arxiv:doi><arxiv:journal_ref>Invented Crops 4</arxiv:journal_ref></entry>
</feed>
