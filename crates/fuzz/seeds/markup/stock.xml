<!-- Invented. --><!DOCTYPE stock [ ]>
<s:stock xmlns:s="s"><item>\section{Beans}</item></s:stock>
