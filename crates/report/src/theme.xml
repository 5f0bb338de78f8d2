<a:theme xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" name="Inquest">
  <a:themeElements>
    <a:clrScheme name="Inquest">
      <a:dk1><a:srgbClr val="1F2329"/></a:dk1>
      <a:lt1><a:srgbClr val="FFFFFF"/></a:lt1>
      <a:dk2><a:srgbClr val="5D6572"/></a:dk2>
      <a:lt2><a:srgbClr val="F1EFE8"/></a:lt2>
      <a:accent1><a:srgbClr val="1F5FA8"/></a:accent1>
      <a:accent2><a:srgbClr val="92560A"/></a:accent2>
      <a:accent3><a:srgbClr val="1C7247"/></a:accent3>
      <a:accent4><a:srgbClr val="B3261E"/></a:accent4>
      <a:accent5><a:srgbClr val="5D6572"/></a:accent5>
      <a:accent6><a:srgbClr val="86B7F5"/></a:accent6>
      <a:hlink><a:srgbClr val="1F5FA8"/></a:hlink>
      <a:folHlink><a:srgbClr val="5D6572"/></a:folHlink>
    </a:clrScheme>
    <a:fontScheme name="Inquest">
      <a:majorFont><a:latin typeface="Calibri"/><a:ea typeface=""/><a:cs typeface=""/></a:majorFont>
      <a:minorFont><a:latin typeface="Calibri"/><a:ea typeface=""/><a:cs typeface=""/></a:minorFont>
    </a:fontScheme>
    <a:fmtScheme name="Inquest">
      <a:fillStyleLst>
        <a:solidFill><a:schemeClr val="phClr"/></a:solidFill>
        <a:solidFill><a:schemeClr val="phClr"/></a:solidFill>
        <a:solidFill><a:schemeClr val="phClr"/></a:solidFill>
      </a:fillStyleLst>
      <a:lnStyleLst>
        <a:ln w="9525"><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:ln>
        <a:ln w="9525"><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:ln>
        <a:ln w="9525"><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:ln>
      </a:lnStyleLst>
      <a:effectStyleLst>
        <a:effectStyle><a:effectLst/></a:effectStyle>
        <a:effectStyle><a:effectLst/></a:effectStyle>
        <a:effectStyle><a:effectLst/></a:effectStyle>
      </a:effectStyleLst>
      <a:bgFillStyleLst>
        <a:solidFill><a:schemeClr val="phClr"/></a:solidFill>
        <a:solidFill><a:schemeClr val="phClr"/></a:solidFill>
        <a:solidFill><a:schemeClr val="phClr"/></a:solidFill>
      </a:bgFillStyleLst>
    </a:fmtScheme>
  </a:themeElements>
</a:theme>
