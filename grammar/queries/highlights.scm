; Later patterns win.

(identifier) @variable
(type_identifier) @constructor

[(prose) (stray_line) (quoted_works)] @comment
(prose) @spell

["Chapter:" "Section:"] @keyword.directive
(page) @keyword.directive
(chapter (title) @markup.heading.1)
(section (title) @markup.heading.2)
["cites" "chapter" "quotes" "as" "trusting" "above" "grounds"] @keyword.import
(cites [(quire) (title)] @module)

["if" "then" "else" "when" "is" "induction"] @keyword.conditional
(wildcard) @keyword.conditional
"for" @keyword.repeat
["trying" "times" "falling" "back" "to" "on" "failure"] @keyword.exception
["and" "or" "xor" "not"] @keyword.operator
["record" "unit" "family" "effect" "class" "instance"] @keyword.type
["mutable" "linear" "punctual" "bounded" "lazy"] @keyword.modifier
(overflow_mode) @keyword.modifier
(cost_bound (identifier) @keyword.modifier)
[
  "let" "in" "act" "end" "with" "with-timeout" "where" "deriving" "revised" "between"
  "claim" "proof" "qed" "forall" "for all"
] @keyword

[
  "+" "-" "*" "/" "^" "&" "|" "|>" "::" "==" "/=" "<" ">" "<=" ">=" "===" "~" "~0"
  "=" "->" "<-" "=>" "\\"
] @operator
["(" ")" "[" "]" "{" "}"] @punctuation.bracket
["," ":" "."] @punctuation.delimiter

(integer) @number
(real) @number.float
(text) @string
(character) @character
(boolean) @boolean

(application . (identifier) @function.call)
(signature name: (_) @function)
(definition name: (_) @function)
(clause name: (_) @function)
(parameter (identifier) @variable.parameter)
(lambda (identifier) @variable.parameter . "->")
(field_declaration name: (_) @variable.member)
(field_value name: (_) @variable.member)
(field_expression name: (_) @variable.member)
(selector name: (_) @variable.member)

(type_name) @type
(type_variable) @type
(type_declaration name: (_) @type.definition)
(record name: (_) @type)
(deriving (type_identifier) @type)
(instance_declaration name: (_) @type)
(effect_declaration name: (_) @attribute)
(handler name: (_) @attribute)
(effect_label [(type_identifier) (identifier)] @attribute)
