#import "parts.typ": part
#import "style.typ": report
#show: report.with(numbered: $if(section-numbering)$true$else$false$endif$)
