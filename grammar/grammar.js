// Codex. Newlines are blanks here: src/scanner.c turns layout into zero-width tokens.
//
// Text that stops anywhere still parses without ERROR nodes, since whatever is required may be a
// `missing` node. The language server finds the first bad token by that property.

const PREC = {
  open: -1,
  pipe: 1,
  or: 2,
  xor: 3,
  and: 4,
  not: 5,
  compare: 6,
  cons: 7,
  add: 8,
  multiply: 9,
  power: 10,
  negate: 11,
  apply: 12,
  postfix: 13,
};

const FOREIGN_LETTERS = '\\u00C0-\\u00D6\\u00D8-\\u00F6\\u00F8-\\u1FFF\\u3040-\\uD7FF';
const NAME_TAIL = `(-*[a-zA-Z0-9_${FOREIGN_LETTERS}])*`;

const separated = (separator, rule) => seq(rule, repeat(seq(separator, rule)));

const need = ($, rule) => choice(rule, $.missing);
const name = ($, rule) => choice(rule, $.missing_name);
const closeParen = ($) => need($, ')');
const equals = ($) => need($, '=');
const colon = ($) => need($, ':');
const arrow = ($) => need($, '->');
const braced = ($, entry) =>
  seq('{', repeat(seq(entry, optional(','))), need($, '}'));
const members = ($, start, rule) => repeat(seq(start, rule, $._close));
const signatures = ($) => members($, $._signature_member, alias($._member_signature, $.signature));

module.exports = grammar({
  name: 'codex',

  word: ($) => $.identifier,

  extras: ($) => [/[ \t\r\n]/, $.prose, $._before_prose],

  // In the order of `enum Token` in src/scanner.c.
  externals: ($) => [
    $.prose,
    $._before_prose,
    $.stray_line,
    $._header_start,
    $._declaration_start,
    $._definition_start,
    $._signature_member,
    $._equation_member,
    $._factor_member,
    $._arms_start,
    $._arm_body,
    $._handler_start,
    $._store_start,
    $._close,
    $._argument,
    $._type_argument,
    $._type_comma,
    $._hanging_start,
    $._hanging_end,
    $._in_after_store,
    $._line_after_store,
    $.missing_expression,
    $.missing_type,
    $.missing_pattern,
    $.missing_name,
    $.missing,
    $.identifier,
    $._recovering,
  ],

  rules: {
    source_file: ($) =>
      repeat(
        choice(
          seq($._header_start, choice($.chapter, $.section, $.page, $.quoted_works, 'qed')),
          seq($._declaration_start, $._declaration, $._close),
          seq($._definition_start, choice($.signature, $.definition), $._close),
          $.stray_line,
        ),
      ),

    // Headers.

    chapter: ($) => seq(alias(/Chapter *:/, 'Chapter:'), optional(alias($._line_rest, $.title))),
    section: ($) => seq(alias(/Section *:/, 'Section:'), optional(alias($._line_rest, $.title))),
    _line_rest: () => /[^ \t\r\n][^\r\n]*/,
    page: () => /Page +[0-9][^\r\n]*/,
    quoted_works: () => /%%QUOTED-WORKS%%(.|\n)*/,

    // Declarations.

    _declaration: ($) =>
      choice(
        $.cites,
        $.quotes,
        $.trusting,
        $.grounds,
        $.conversion,
        $.type_declaration,
        $.effect_declaration,
        $.class_declaration,
        $.instance_declaration,
      ),

    cites: ($) =>
      seq(
        'cites',
        name($, alias($._any_name, $.quire)),
        need($, 'chapter'),
        name($, alias($._cited_title, $.title)),
        optional($.selection),
      ),
    _cited_title: () => /[^ \t\r\n(][^\r\n(]*/,
    selection: ($) => seq('(', repeat(seq($._any_name, optional(','))), closeParen($)),
    _any_name: ($) => choice($.identifier, $.type_identifier),

    quotes: ($) => seq('quotes', need($, $.text), optional('as'), name($, $._any_name)),
    trusting: ($) => seq('trusting', optional('above'), repeat(choice($.text, $.integer))),
    grounds: ($) => seq('grounds', repeat(choice($.effect_label, ','))),
    conversion: ($) =>
      seq(
        $.integer,
        name($, $.type_identifier),
        equals($),
        need($, choice($.integer, $.real)),
        name($, $.type_identifier),
      ),

    type_declaration: ($) =>
      seq(
        choice(field('name', $.type_identifier), seq('mutable', field('name', name($, $.type_identifier)))),
        repeat(choice($.parameter, $.identifier)),
        equals($),
        choice(
          seq(choice($.record_body, $.sum_body), optional($.deriving)),
          $.unit_body,
          $.family_body,
          $.missing,
        ),
      ),
    record_body: ($) =>
      seq('record', choice(braced($, $.field_declaration), $.missing)),
    field_declaration: ($) => seq(field('name', $.identifier), colon($), $._type),
    sum_body: ($) => seq(optional('|'), separated('|', $.constructor_declaration)),
    constructor_declaration: ($) =>
      seq(
        field('name', name($, $.type_identifier)),
        repeat($.parenthesized_type),
        optional(seq(':', $._type)),
      ),
    deriving: ($) => seq('deriving', separated(',', name($, $.type_identifier))),
    unit_body: ($) => seq('unit', $._type),
    family_body: ($) =>
      seq('unit', 'family', name($, $.type_identifier), members($, $._factor_member, $.family_member)),
    family_member: ($) =>
      seq(field('name', $.type_identifier), equals($), need($, $.integer)),

    effect_declaration: ($) =>
      seq(
        'effect',
        field('name', name($, $._any_name)),
        optional('where'),
        signatures($),
      ),
    class_declaration: ($) =>
      seq('class', $._type, optional('where'), signatures($)),
    instance_declaration: ($) =>
      seq(
        'instance',
        field('name', name($, $.type_identifier)),
        $._type,
        optional('where'),
        members($, $._equation_member, $.definition),
      ),

    // Definitions.

    signature: ($) => seq($._definition_head, ':', $._type),
    _member_signature: ($) => seq(field('name', $.identifier), colon($), $._type),
    definition: ($) =>
      seq($._definition_head, choice(seq(':', $._type, '='), seq(repeat($.parameter), equals($))), $._body),
    _definition_head: ($) =>
      choice(
        field('name', $._any_name),
        seq(repeat1(choice($.punctual, $.cost_bound, 'claim', 'proof')), field('name', name($, $._any_name))),
      ),
    punctual: ($) => seq('punctual', optional($.integer)),
    cost_bound: ($) => seq('bounded', name($, $.identifier)),
    parameter: ($) => seq('(', name($, $._any_name), closeParen($)),

    _body: ($) => choice($._operand, alias($._lines_after_store, $.sequence)),
    _lines_after_store: ($) => seq($.field_store, $._line_after_store, $._body),

    // Types. A claim's type is a proposition, so types have literals and arithmetic too.

    _type: ($) =>
      choice(
        $._type_term,
        $.function_type,
        $.constrained_type,
        $.equality_type,
        $.effect_type,
        $.forall_type,
      ),
    function_type: ($) => seq($._type_term, choice(alias($._type_comma, ','), '->'), $._type),
    constrained_type: ($) => seq($._type_term, '=>', $._type),
    equality_type: ($) => seq($._type_term, '===', $._type),
    effect_type: ($) => seq($.effect_row, $._type),
    effect_row: ($) => seq('[', repeat(choice($.effect_label, ',')), need($, ']')),
    effect_label: ($) => seq($._any_name, repeat(seq('.', name($, $._any_name))), optional($.text)),
    forall_type: ($) =>
      seq(
        choice('forall', alias(/for +all/, 'for all')),
        need($, $.typed_parameter),
        need($, ','),
        $._type,
      ),
    typed_parameter: ($) => seq('(', name($, $.identifier), colon($), $._type, closeParen($)),

    _type_term: ($) =>
      choice($._applied_type, $.linear_type, $.bounded_type, $.type_arithmetic, $.missing_type),
    _applied_type: ($) => choice($._type_atom, $.type_application),
    linear_type: ($) => seq(choice('linear', 'mutable'), choice($._applied_type, $.missing_type)),
    bounded_type: ($) =>
      seq(
        choice($._applied_type, $.linear_type),
        'between',
        $._bound,
        need($, 'and'),
        $._bound,
        optional(seq($._type_argument, alias($.identifier, $.overflow_mode))),
      ),
    _bound: ($) => need($, choice($.integer, $.negative_number)),
    type_arithmetic: ($) =>
      choice(
        ...[
          [PREC.and, '&'],
          [PREC.add, choice('+', '-')],
          [PREC.multiply, choice('*', '/')],
        ].map(([level, operator]) => prec.left(level, seq($._type_term, operator, $._type_term))),
      ),
    type_application: ($) => seq($._type_atom, repeat1(seq($._type_argument, $._type_atom))),
    _type_atom: ($) =>
      choice(
        alias($.identifier, $.type_variable),
        alias($.type_identifier, $.type_name),
        $.parenthesized_type,
        $._literal,
        $.negative_number,
      ),
    parenthesized_type: ($) => seq('(', $._type, closeParen($)),
    negative_number: ($) => seq('-', need($, choice($.integer, $.real))),

    // Expressions.

    _operand: ($) => prec(PREC.open, choice($._expression, $.missing_expression)),
    _expression: ($) =>
      choice(
        $._atom,
        $._block_argument,
        $.for_expression,
        alias($._lazy_compound, $.lazy_expression),
        $.application,
        $.binary_expression,
        $.negation,
        $.not_expression,
        $.if_expression,
        $.let_expression,
        $.when_expression,
        $.induction_expression,
        $.lambda,
        $.selector,
        $.try_expression,
        $.timeout_expression,
        $.field_store,
      ),
    _atom: ($) =>
      choice(
        $.identifier,
        $.type_identifier,
        $._literal,
        $.parenthesized_expression,
        $.list,
        $.record,
        $.field_expression,
        $.revised_expression,
      ),
    _block_argument: ($) => choice($.act_block, $.handler, $.lazy_expression),

    application: ($) =>
      prec.right(
        PREC.apply,
        seq($._atom, choice($._arguments, seq(optional($._arguments), $._argument, $.for_expression))),
      ),
    _arguments: ($) =>
      prec.right(
        PREC.apply,
        seq(optional($._arguments), $._argument, choice($._atom, $._block_argument, alias($._negated, $.negation))),
      ),
    _negated: ($) => prec(PREC.apply, seq('-', $._atom)),

    binary_expression: ($) =>
      choice(
        ...[
          [prec.left, PREC.pipe, '|>'],
          [prec.left, PREC.or, choice('|', 'or', '||')],
          [prec.left, PREC.xor, 'xor'],
          [prec.left, PREC.and, choice('&', 'and', '&&')],
          [prec.left, PREC.compare, choice('==', '/=', '<', '>', '<=', '>=', '===', '~', '~0', '!=')],
          [prec.right, PREC.cons, '::'],
          [prec.left, PREC.add, choice('+', '-', '++')],
          [prec.left, PREC.multiply, choice('*', '/')],
          [prec.right, PREC.power, '^'],
        ].map(([side, level, operator]) =>
          side(level, seq($._expression, operator, choice($._expression, $.missing_expression))),
        ),
      ),
    negation: ($) => prec(PREC.negate, seq('-', choice($._expression, $.missing_expression))),
    not_expression: ($) => prec(PREC.not, seq('not', choice($._expression, $.missing_expression))),

    parenthesized_expression: ($) =>
      choice(
        seq('(', $._in_parentheses),
        seq('(', $._hanging_start, $._in_parentheses, $._hanging_end),
      ),
    _in_parentheses: ($) => seq(separated(',', $._operand), closeParen($)),
    list: ($) =>
      seq('[', optional(seq(separated(',', $._expression), optional(','))), need($, ']')),
    record: ($) => seq(field('name', $.type_identifier), $._field_values),
    revised_expression: ($) =>
      prec(
        PREC.postfix,
        seq($._atom, 'revised', choice($._field_values, $.missing)),
      ),
    _field_values: ($) => braced($, $.field_value),
    field_value: ($) => seq(field('name', $.identifier), equals($), $._operand),
    field_expression: ($) => prec(PREC.postfix, seq($._atom, '.', field('name', name($, $.identifier)))),
    selector: ($) => seq('.', field('name', name($, $.identifier))),
    field_store: ($) => seq($.field_expression, '=', $._store_start, $._operand, $._close),

    if_expression: ($) =>
      seq('if', $._operand, need($, 'then'), $._operand, need($, 'else'), $._operand),
    let_expression: ($) =>
      seq('let', repeat(seq($.binding, optional(','))), need($, 'in'), $._let_body),
    binding: ($) => seq(field('name', choice($.identifier, $.tuple_pattern)), equals($), $._operand),
    _let_body: ($) => choice($._operand, $.sequence),
    sequence: ($) => prec(1, seq($.field_store, alias($._in_after_store, 'in'), $._let_body)),

    when_expression: ($) => seq('when', $._operand, $._arms),
    induction_expression: ($) =>
      seq('induction', optional('on'), choice($._atom, $.missing_expression), $._arms),
    _arms: ($) => need($, seq(alias($._first_arm, $.arm), repeat($.arm), $._close)),
    _first_arm: ($) => seq('is', $._arms_start, $._after_is),
    arm: ($) => seq('is', $._after_is),
    _after_is: ($) => seq(separated('|', $._pattern), optional($.guard), arrow($), optional($._arm_body), $._operand),
    guard: ($) => seq('when', $._operand),

    lambda: ($) => seq('\\', repeat($.identifier), arrow($), $._operand),
    for_expression: ($) =>
      seq('for', name($, $.identifier), need($, 'in'), $._operand, arrow($), $._operand),
    lazy_expression: ($) => prec(PREC.apply, seq('lazy', choice($._atom, $._block_argument, $.missing_expression))),
    _lazy_compound: ($) =>
      prec(PREC.apply, seq('lazy', choice($.if_expression, $.let_expression, $.when_expression, $.lambda))),

    act_block: ($) => seq('act', optional($._statements), need($, 'end')),
    _statements: ($) => repeat1(choice($.bind, prec(PREC.open, $._expression))),
    bind: ($) => seq(field('name', $.identifier), '<-', $._operand),
    try_expression: ($) => seq('trying', $._attempts, need($, 'end')),
    _attempts: ($) =>
      seq(need($, $.integer), need($, 'times'), optional($._statements), optional($.fallback), optional($.failure)),
    fallback: ($) => seq('falling', need($, 'back'), need($, 'to'), optional($._statements)),
    failure: ($) => seq('on', need($, 'failure'), optional($._statements)),

    handler: ($) =>
      seq(
        'with',
        field('name', name($, $._any_name)),
        $._handler_start,
        $._operand,
        repeat($.clause),
        $._close,
      ),
    clause: ($) => seq(field('name', $.identifier), repeat($.parameter), equals($), $._operand),
    timeout_expression: ($) =>
      seq('with-timeout', need($, choice($.integer, $.identifier)), need($, $.effect_row), $._operand),

    // Patterns.

    _pattern: ($) =>
      choice(
        $.identifier,
        alias('otherwise', $.wildcard),
        $._literal,
        $.negative_number,
        $.constructor_pattern,
        $.tuple_pattern,
        $.vector_pattern,
        $.missing_pattern,
      ),
    constructor_pattern: ($) => seq(field('name', $.type_identifier), repeat($.tuple_pattern)),
    tuple_pattern: ($) => seq('(', separated(',', $._pattern), closeParen($)),
    vector_pattern: ($) =>
      seq($.type_identifier, '[', separated(',', $._pattern), need($, ']')),

    // Tokens. A text or character that is not closed is still one token.

    _literal: ($) => choice($.integer, $.real, $.text, $.character, $.boolean),
    integer: () => /[0-9][0-9_]*|#[0-9a-fA-F_]+/,
    real: () => /[0-9][0-9_]*\.[0-9_]*/,
    text: () => /"([^"\\\n]|\\[^\n])*["\\]?/,
    character: () => /'([^\\\n]|\\[^\n]?)?'?/,
    boolean: () => /True|False/,
    identifier: () => new RegExp(`[a-z_${FOREIGN_LETTERS}]${NAME_TAIL}`),
    type_identifier: () => new RegExp(`[A-Z]${NAME_TAIL}`),
  },
});
