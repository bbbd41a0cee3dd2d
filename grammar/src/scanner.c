// Codex's layout: where items, arguments and arms start and stop, and which lines are prose.
// Most of its tokens are empty.
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include "lookahead.h"

// In the order of `externals` in grammar.js.
enum Token {
  PROSE,
  BEFORE_PROSE,
  STRAY_LINE,
  HEADER_START,
  DECLARATION_START,
  DEFINITION_START,
  SIGNATURE_MEMBER,
  EQUATION_MEMBER,
  FACTOR_MEMBER,
  ARMS_START,
  ARM_BODY,
  HANDLER_START,
  STORE_START,
  CLOSE,
  NEXT_ARGUMENT,
  TYPE_ARGUMENT,
  TYPE_COMMA,
  HANGING_START,
  HANGING_END,
  IN_AFTER_STORE,
  LINE_AFTER_STORE,
  MISSING_EXPRESSION,
  MISSING_TYPE,
  MISSING_PATTERN,
  MISSING_NAME,
  MISSING,
  IDENTIFIER,
  RECOVERING,
  NO_TOKEN,
};

// What a CLOSE ends. In OPEN_ARMS the latest body is an `if` or the like, which takes an operator in any column.
enum BlockKind { DECLARATION, DEFINITION, ARMS, OPEN_ARMS, HANDLER, STORE };

typedef struct {
  uint16_t kind : 3;
  uint16_t indent : 13;
} Block;

enum { MAX_BLOCKS = 500, MAX_INDENT = (1 << 13) - 1 };

typedef struct {
  uint32_t depth;      // Blocks past MAX_BLOCKS share the last slot.
  bool hanging;        // Inside parentheses that span lines, where a newline does not end a call.
  bool prose_is_next;  // BEFORE_PROSE has found that no empty token belongs before it.
  bool started;        // False until the first token, where a line starts without a newline.
  Block blocks[MAX_BLOCKS];
} Scanner;

static unsigned blocks_kept(const Scanner *scanner) { return scanner->depth < MAX_BLOCKS ? scanner->depth : MAX_BLOCKS; }

static Block innermost(const Scanner *scanner) {
  return scanner->depth > 0 ? scanner->blocks[blocks_kept(scanner) - 1] : (Block){DECLARATION, 0};
}

static enum Token open_block(Scanner *scanner, enum Token token, enum BlockKind kind, unsigned indent) {
  scanner->depth++;
  scanner->blocks[blocks_kept(scanner) - 1] = (Block){kind, indent < MAX_INDENT ? indent : MAX_INDENT};
  return token;
}

static enum Token close_block(Scanner *scanner) {
  if (scanner->depth > 0) scanner->depth--;
  return CLOSE;
}

// One decision: the place, and what follows it.
typedef struct {
  Scanner *scanner;
  TSLexer *lexer;
  const bool *valid;
  Gap gap;
  Next next;
  Head head;  // Of a line that starts with a name.
} Scan;

static bool starts_line(const Scan *scan) { return scan->gap.newlines > 0; }
static bool follows_a_break(const Scan *scan) { return scan->gap.newlines > 1 || scan->gap.has_prose; }
static bool starts_argument(Class class) { return class >= NAME && class <= NEGATED; }
static bool starts_expression(Class class) { return class >= NAME && class <= DOT; }

static bool starts_declaration(const Next *next) {
  static const char *const words[] = {"cites", "quotes", "trusting", "grounds", "effect", "class", "instance", "mutable"};
  for (unsigned i = 0; i < sizeof words / sizeof *words; i++) {
    if (is_word(next, words[i])) return true;
  }
  return false;
}

// Whether what is being read stops here, finished or not, so that it cannot swallow the next item.
static bool item_is_over(const Scan *scan) {
  if (scan->next.class == END_OF_TEXT) return true;
  return follows_a_break(scan) && scan->gap.indent <= ITEM_INDENT &&
         (scan->head != NO_HEAD || starts_declaration(&scan->next));
}

static enum Token scan_item_start(Scan *scan) {
  const Next *next = &scan->next;
  if (!starts_line(scan)) return NO_TOKEN;
  scan->scanner->depth = 0;
  scan->scanner->hanging = false;
  if (is_word(next, "qed")) return HEADER_START;
  if (scan->gap.indent > ITEM_INDENT && !is_word(next, "cites")) return STRAY_LINE;
  if (scan->head == SIGNATURE_HEAD && (is_word(next, "Chapter") || is_word(next, "Section"))) return HEADER_START;
  if (scan->head == NO_HEAD && is_word(next, "Page")) return HEADER_START;
  if (scan->gap.indent == 0 && next->class == OTHER && accept(scan->lexer, '%')) return HEADER_START;
  if (is_word(next, "claim") && scan->head == NO_HEAD && scan->lexer->lookahead != ':') return STRAY_LINE;
  if (next->class == NUMBER) {
    if (read_head(scan->lexer) != EQUATION_HEAD) return STRAY_LINE;
  } else if (scan->head == SIGNATURE_HEAD) {
    return open_block(scan->scanner, DEFINITION_START, DEFINITION, scan->gap.indent);
  } else if (next->class != NAME && next->class != CAPITALIZED) {
    return STRAY_LINE;
  }
  const bool declares = next->class == NUMBER || starts_declaration(next) ||
                        (next->class == CAPITALIZED && scan->head == EQUATION_HEAD && reads_type_body(scan->lexer));
  return declares ? open_block(scan->scanner, DECLARATION_START, DECLARATION, scan->gap.indent)
                  : open_block(scan->scanner, DEFINITION_START, DEFINITION, scan->gap.indent);
}

static enum Token scan_member(Scan *scan) {
  const unsigned indent = scan->gap.indent;
  const unsigned owner = innermost(scan->scanner).indent;
  const enum Token token = scan->valid[SIGNATURE_MEMBER]  ? SIGNATURE_MEMBER
                           : scan->valid[EQUATION_MEMBER] ? EQUATION_MEMBER
                                                          : FACTOR_MEMBER;
  if (scan->next.class != (token == FACTOR_MEMBER ? CAPITALIZED : NAME)) return NO_TOKEN;
  bool fits = scan->head == (token == SIGNATURE_MEMBER ? SIGNATURE_HEAD : EQUATION_HEAD);
  if (token == FACTOR_MEMBER) {
    pass_blanks(scan->lexer);
    fits = fits && is_digit(scan->lexer->lookahead);
  }
  if (starts_declaration(&scan->next)) return NO_TOKEN;
  const bool belongs = follows_a_break(scan) ? fits && indent > owner : fits || indent > ITEM_INDENT;
  if (!starts_line(scan) || !belongs) return NO_TOKEN;
  return open_block(scan->scanner, token, token == EQUATION_MEMBER ? DEFINITION : DECLARATION, indent);
}

// Whether the next token is left to the innermost block, which could end here.
static bool block_goes_on(const Scan *scan) {
  const Block block = innermost(scan->scanner);
  const Class class = scan->next.class;
  const unsigned indent = scan->gap.indent;
  if (class == END_OF_TEXT) return false;
  if (block.kind <= DEFINITION && !starts_line(scan)) return true;
  if (block.kind == DECLARATION) return class == BAR || class == COLON || is_word(&scan->next, "deriving");
  if (class == OPERATOR || class == BAR || class == MINUS || class == NEGATED) {
    if (!starts_line(scan)) return true;
    if (indent <= ITEM_INDENT && scan->gap.has_prose) return false;
    return block.kind != ARMS || indent > block.indent;
  }
  if (class == DOT || (class == SUFFIX && !starts_line(scan))) return true;
  if (block.kind == ARMS || block.kind == OPEN_ARMS) return class == IS && (!starts_line(scan) || indent == block.indent);
  return block.kind == HANDLER && class == NAME && scan->head == EQUATION_HEAD && indent > ITEM_INDENT;
}

// Reads on from just after a comma. In a record, `, name :` starts the next field.
static enum Token scan_type_comma(Scan *scan) {
  Gap gap = {0, 0, false};
  scan->lexer->mark_end(scan->lexer);
  while (pass_space(scan->lexer, &gap, false)) pass_line(scan->lexer);
  if (scan->lexer->lookahead == '}') return NO_TOKEN;
  if (!is_letter(scan->lexer->lookahead)) return TYPE_COMMA;
  read_word(scan->lexer, &scan->next);
  return scan->valid[CLOSE] || read_head(scan->lexer) != SIGNATURE_HEAD ? TYPE_COMMA : NO_TOKEN;
}

static enum Token scan_missing(const Scan *scan) {
  const bool *valid = scan->valid;
  const Class class = scan->next.class;
  const bool over = item_is_over(scan);
  if (valid[MISSING_EXPRESSION]) return over || !starts_expression(class) ? MISSING_EXPRESSION : NO_TOKEN;
  if (valid[MISSING_TYPE]) {
    const bool outdented = scan->head == SIGNATURE_HEAD || scan->gap.indent <= innermost(scan->scanner).indent;
    return over || (starts_line(scan) && outdented) || !(starts_argument(class) || class == MINUS) ? MISSING_TYPE
                                                                                                  : NO_TOKEN;
  }
  if (valid[MISSING_PATTERN]) return over || class == ARROW || class == IS ? MISSING_PATTERN : NO_TOKEN;
  if (valid[MISSING_NAME] && !valid[MISSING]) {
    const bool is_name = class == NAME || class == CAPITALIZED;
    const bool touches = scan->next.word[0] != 0 && scan->gap.indent == 0;
    if (starts_line(scan)) {
      const bool continues = innermost(scan->scanner).kind == DECLARATION && scan->gap.indent > ITEM_INDENT;
      return is_name && continues ? NO_TOKEN : MISSING_NAME;
    }
    return is_name || touches || class == NUMBER ? NO_TOKEN : MISSING_NAME;
  }
  return valid[MISSING] && over ? MISSING : NO_TOKEN;
}

static enum Token scan_arm_body(Scan *scan) {
  const Next *next = &scan->next;
  const bool is_open = is_word(next, "if") || is_word(next, "let") || is_word(next, "for") ||
                       is_word(next, "with-timeout") || (next->class == PREFIX && next->word[0] == 0);
  const Block arms = innermost(scan->scanner);
  if (arms.kind != (is_open ? ARMS : OPEN_ARMS)) return scan_missing(scan);
  close_block(scan->scanner);
  return open_block(scan->scanner, ARM_BODY, is_open ? OPEN_ARMS : ARMS, arms.indent);
}

static enum Token scan_layout(Scan *scan) {
  Scanner *scanner = scan->scanner;
  const bool *valid = scan->valid;
  const Class class = scan->next.class;
  if (valid[DEFINITION_START]) return class == END_OF_TEXT ? NO_TOKEN : scan_item_start(scan);
  if (valid[NEXT_ARGUMENT] && starts_argument(class) && !item_is_over(scan)) {
    if (!starts_line(scan) || scanner->hanging) return NEXT_ARGUMENT;
  }
  if (valid[TYPE_ARGUMENT] && class >= NAME && class <= PAREN && !starts_line(scan)) return TYPE_ARGUMENT;
  if (valid[TYPE_COMMA] && class == COMMA && !starts_line(scan)) return scan_type_comma(scan);
  if (valid[IN_AFTER_STORE] && class == IN) {
    if (scan->gap.has_prose) return NO_TOKEN;
    scan->lexer->mark_end(scan->lexer);
    return IN_AFTER_STORE;
  }
  if (valid[LINE_AFTER_STORE] && starts_line(scan) && starts_expression(class)) {
    if (scan->gap.indent > innermost(scanner).indent) return LINE_AFTER_STORE;
  }
  if (valid[SIGNATURE_MEMBER] || valid[EQUATION_MEMBER] || valid[FACTOR_MEMBER]) {
    const enum Token member = scan_member(scan);
    if (member != NO_TOKEN) return member;
  }
  if (valid[ARM_BODY]) return scan_arm_body(scan);
  if (valid[CLOSE]) return block_goes_on(scan) ? NO_TOKEN : close_block(scanner);
  return scan_missing(scan);
}

// Reads a run of prose lines as one token.
static enum Token scan_prose(Scanner *scanner, TSLexer *lexer) {
  Gap gap = {1, 0, false};
  scanner->prose_is_next = false;
  for (bool first = true; pass_space(lexer, &gap, first); first = false) {
    pass_line(lexer);
    lexer->mark_end(lexer);
  }
  return PROSE;
}

static enum Token scan_token(Scanner *scanner, TSLexer *lexer, const bool *valid) {
  if (scanner->prose_is_next) return scan_prose(scanner, lexer);
  lexer->mark_end(lexer);
  Scan scan = {scanner, lexer, valid, {scanner->started ? 0 : 1, 0, false}, {END_OF_TEXT, {0}, false}, NO_HEAD};
  if (valid[RECOVERING]) {
    if (pass_space(lexer, &scan.gap, true)) {
      pass_line(lexer);
      lexer->mark_end(lexer);
      return PROSE;
    }
  } else if (valid[HANDLER_START] || valid[STORE_START]) {
    return valid[STORE_START] ? open_block(scanner, STORE_START, STORE, 0)
                              : open_block(scanner, HANDLER_START, HANDLER, 0);
  } else if (valid[ARMS_START]) {
    // Finding the column reads the line again, and blocks past MAX_BLOCKS have no indent of their own.
    const unsigned column = scanner->depth < MAX_BLOCKS ? lexer->get_column(lexer) - strlen("is") : innermost(scanner).indent;
    return open_block(scanner, ARMS_START, ARMS, column);
  } else if (valid[HANGING_END]) {
    scanner->hanging = false;
    return HANGING_END;
  } else if (valid[HANGING_START] && !scanner->hanging) {
    // There is no reading this again, so a first operand that needs the scanner is seen to here.
    pass_blanks(lexer);
    if (lexer->lookahead == ')' || lexer->lookahead == ',') return MISSING_EXPRESSION;
    if (is_letter(lexer->lookahead)) read_word(lexer, &scan.next);
    scanner->hanging = scan.next.ends_in_hyphen || !closes_on_its_line(lexer);
    return scanner->hanging ? HANGING_START : NO_TOKEN;
  }

  pass_gap(lexer, &scan.gap);
  read_next(lexer, &scan.next);
  // A name may end in a hyphen, but not in that of an arrow, which the grammar's own lexer cannot tell.
  const bool is_dashed = scan.next.ends_in_hyphen && scan.next.class == NAME && valid[IDENTIFIER] && !valid[CLOSE];
  const bool may_be_defined = scan.next.class == NAME || scan.next.class == CAPITALIZED ||
                              (valid[DEFINITION_START] && scan.next.word[0] != 0);
  if (starts_line(&scan) && may_be_defined && !is_dashed) scan.head = read_head(lexer);
  if (valid[RECOVERING]) {
    return scan.next.class != END_OF_TEXT && item_is_over(&scan) ? scan_item_start(&scan) : NO_TOKEN;
  }
  if (scan.gap.has_prose && valid[DEFINITION_START]) return BEFORE_PROSE;
  const enum Token token = scan_layout(&scan);
  if (token == STRAY_LINE) {
    pass_line(lexer);
    lexer->mark_end(lexer);
  }
  if (token != NO_TOKEN) return token;
  if (scan.gap.has_prose) return BEFORE_PROSE;
  if (!is_dashed) return NO_TOKEN;
  lexer->mark_end(lexer);
  return IDENTIFIER;
}

bool tree_sitter_codex_external_scanner_scan(void *payload, TSLexer *lexer, const bool *valid) {
  Scanner *scanner = payload;
  const enum Token token = scan_token(scanner, lexer, valid);
  if (token == NO_TOKEN) return false;
  scanner->prose_is_next = token == BEFORE_PROSE;
  scanner->started = true;
  lexer->result_symbol = (TSSymbol)token;
  return true;
}

void *tree_sitter_codex_external_scanner_create(void) { return calloc(1, sizeof(Scanner)); }

void tree_sitter_codex_external_scanner_destroy(void *payload) { free(payload); }

unsigned tree_sitter_codex_external_scanner_serialize(void *payload, char *buffer) {
  const unsigned size = offsetof(Scanner, blocks) + blocks_kept(payload) * sizeof(Block);
  memcpy(buffer, payload, size);
  return size;
}

void tree_sitter_codex_external_scanner_deserialize(void *payload, const char *buffer, unsigned size) {
  if (size == 0) {
    memset(payload, 0, offsetof(Scanner, blocks));
  } else {
    memcpy(payload, buffer, size);
  }
}
