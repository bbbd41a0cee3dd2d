[
  (definition)
  (type_declaration)
  (effect_declaration)
  (class_declaration)
  (instance_declaration)
  (act_block)
  (try_expression)
  (when_expression)
  (list)
  (record)
  (prose)
] @fold
