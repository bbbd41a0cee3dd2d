" Colors for the Roc pane, where no Roc plugin gives any.
if exists('b:current_syntax')
  finish
endif

syntax keyword codexRocKeyword if else match for in while var return crash import exposing and or as where
syntax match codexRocType /\<\u\w*/
syntax match codexRocNumber /\<\d[0-9A-Fa-fx_.]*/
syntax match codexRocFunction /\<\l\w*!\=\ze\((\| [:=] \)/
syntax match codexRocComment /#.*/
syntax match codexRocText /'\(\\.\|[^'\\]\)'/
syntax region codexRocText start=/"/ skip=/\\./ end=/"/ oneline

highlight default link codexRocKeyword Keyword
highlight default link codexRocType Type
highlight default link codexRocNumber Number
highlight default link codexRocFunction Function
highlight default link codexRocComment Comment
highlight default link codexRocText String

let b:current_syntax = 'codex_roc'
