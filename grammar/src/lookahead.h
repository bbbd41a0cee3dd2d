// What the scanner learns by reading ahead. Nothing here ends a token.
#ifndef CODEX_LOOKAHEAD_H_
#define CODEX_LOOKAHEAD_H_

#include <stdbool.h>
#include <string.h>

#include "tree_sitter/parser.h"

enum { ITEM_INDENT = 2, TAB_WIDTH = 2, WORD_CAPACITY = 16 };

// The blanks and prose before the next token.
typedef struct {
  unsigned newlines;
  unsigned indent;  // With no newline, the blanks since the last token.
  bool has_prose;
} Gap;

// A token, by what it can do where an expression might start or go on.
typedef enum {
  END_OF_TEXT,
  NAME,
  CAPITALIZED,
  NUMBER,
  PAREN,
  ARGUMENT,  // Any other start of an argument.
  NEGATED,   // A minus sign that touches an argument.
  MINUS,
  PREFIX,  // Starts an expression, but no argument.
  DOT,
  BAR,
  OPERATOR,
  SUFFIX,  // `=`, `{` and `revised`
  COLON,
  COMMA,
  ARROW,
  IS,
  IN,
  KEYWORD,  // Any other.
  OTHER,
} Class;

typedef struct {
  Class class;
  char word[WORD_CAPACITY];  // Empty if the token is no word, or a long one.
  bool ends_in_hyphen;
} Next;

// What a line that starts with a name goes on to be.
typedef enum { NO_HEAD, SIGNATURE_HEAD, EQUATION_HEAD } Head;

static inline void advance(TSLexer *lexer) { lexer->advance(lexer, false); }
static inline bool is_blank(int32_t c) { return c == ' ' || c == '\t' || c == '\r'; }
static inline bool is_digit(int32_t c) { return c >= '0' && c <= '9'; }
static inline bool is_capital(int32_t c) { return c >= 'A' && c <= 'Z'; }
static inline bool is_letter(int32_t c) { return (c >= 'a' && c <= 'z') || is_capital(c) || c == '_' || c >= 0xC0; }
static inline bool at_line_end(const TSLexer *lexer) { return lexer->lookahead == '\n' || lexer->lookahead == 0; }

static inline bool accept(TSLexer *lexer, int32_t c) {
  if (lexer->lookahead != c) return false;
  advance(lexer);
  return true;
}

static inline void pass_blanks(TSLexer *lexer) {
  while (is_blank(lexer->lookahead)) advance(lexer);
}

static inline void pass_line(TSLexer *lexer) {
  while (!at_line_end(lexer)) advance(lexer);
}

// Stops at the next token or prose, and says whether it is prose.
static inline bool pass_space(TSLexer *lexer, Gap *gap, bool skip) {
  for (;; lexer->advance(lexer, skip)) {
    if (lexer->lookahead == '\n') {
      gap->newlines++;
      gap->indent = 0;
    } else if (is_blank(lexer->lookahead)) {
      gap->indent += lexer->lookahead == '\t' ? TAB_WIDTH : 1;
    } else {
      return gap->newlines > 0 && gap->indent == 1 && lexer->lookahead != 0;
    }
  }
}

static inline void pass_gap(TSLexer *lexer, Gap *gap) {
  while (pass_space(lexer, gap, true)) {
    gap->has_prose = true;
    while (!at_line_end(lexer)) lexer->advance(lexer, true);
  }
}

static inline bool is_word(const Next *next, const char *word) {
  return next->word[0] == word[0] && strcmp(next->word, word) == 0;
}

static inline Class class_of_word(const Next *next) {
  static const struct {
    const char *word;
    Class class;
  } keywords[] = {
      {"in", IN},          {"if", PREFIX},           {"let", PREFIX},    {"then", KEYWORD},  {"else", KEYWORD},
      {"is", IS},          {"when", PREFIX},         {"end", KEYWORD},   {"act", ARGUMENT},  {"and", OPERATOR},
      {"or", OPERATOR},    {"xor", OPERATOR},        {"not", PREFIX},    {"with", ARGUMENT}, {"lazy", ARGUMENT},
      {"trying", PREFIX},  {"with-timeout", PREFIX}, {"qed", KEYWORD},   {"where", KEYWORD}, {"between", KEYWORD},
      {"revised", SUFFIX}, {"induction", PREFIX},
  };
  for (unsigned i = 0; i < sizeof keywords / sizeof *keywords; i++) {
    if (is_word(next, keywords[i].word)) return keywords[i].class;
  }
  return NAME;
}

static inline void read_word(TSLexer *lexer, Next *next) {
  const bool capitalized = is_capital(lexer->lookahead);
  unsigned size = 0;
  for (int32_t c; c = lexer->lookahead, is_letter(c) || is_digit(c) || c == '-'; advance(lexer), size++) {
    if (size < WORD_CAPACITY) next->word[size] = c < 0x80 ? (char)c : '?';
    next->ends_in_hyphen = c == '-';
  }
  if (lexer->lookahead == '>') next->ends_in_hyphen = false;
  next->word[size < WORD_CAPACITY ? size : 0] = 0;
  next->class = capitalized ? CAPITALIZED : class_of_word(next);
}

static inline Class read_symbol(TSLexer *lexer) {
  const int32_t first = lexer->lookahead;
  if (first == 0) return END_OF_TEXT;
  if (is_digit(first) || first == '#') return NUMBER;
  advance(lexer);
  const int32_t second = lexer->lookahead;
  switch (first) {
    case '(': return PAREN;
    case '[':
    case '"':
    case '\'': return ARGUMENT;
    case '\\': return PREFIX;
    case '.': return DOT;
    case ',': return COMMA;
    case '{': return SUFFIX;
    case '=': return second == '=' || second == '>' ? OPERATOR : SUFFIX;
    case ':': return second == ':' ? OPERATOR : COLON;
    case '|': return second == '>' ? OPERATOR : BAR;
    case '-':
      if (second == '>') return ARROW;
      return is_letter(second) || is_digit(second) || (second > 0 && second < 0x80 && strchr("([\"'#", second))
                 ? NEGATED
                 : MINUS;
    default: return first < 0x80 && strchr("+*/^&<>~!", first) ? OPERATOR : OTHER;
  }
}

static inline void read_next(TSLexer *lexer, Next *next) {
  next->word[0] = 0;
  if (is_letter(lexer->lookahead)) {
    read_word(lexer, next);
  } else {
    next->class = read_symbol(lexer);
  }
}

// Reads on from just after a name, to just past the `:` or `=`.
static inline Head read_head(TSLexer *lexer) {
  pass_blanks(lexer);
  if (accept(lexer, ':')) return lexer->lookahead == ':' ? NO_HEAD : SIGNATURE_HEAD;
  for (int32_t c; c = lexer->lookahead, is_letter(c) || is_digit(c) || is_blank(c) || c == '-' || c == '(' || c == ')';) {
    advance(lexer);
  }
  return accept(lexer, '=') && lexer->lookahead != '=' ? EQUATION_HEAD : NO_HEAD;
}

// Reads on from just after the `=` of a capitalized name, which may name a type or a constant.
static inline bool reads_type_body(TSLexer *lexer) {
  Gap gap = {0, 0, false};
  Next next;
  pass_gap(lexer, &gap);
  read_next(lexer, &next);
  if (next.class != CAPITALIZED) return next.class == BAR || is_word(&next, "record") || is_word(&next, "unit");
  while (!at_line_end(lexer) && lexer->lookahead != '|' && lexer->lookahead != '"') advance(lexer);
  return accept(lexer, '|') && lexer->lookahead != '>';
}

// Reads on from just inside a parenthesis. Giving up early is safe, and keeps deep nesting linear.
static inline bool closes_on_its_line(TSLexer *lexer) {
  unsigned depth = 1;
  int32_t quote = 0;
  for (unsigned left = 200; left > 0 && !at_line_end(lexer); left--) {
    const int32_t c = lexer->lookahead;
    advance(lexer);
    if (quote != 0) {
      if (c == '\\') advance(lexer);
      if (c == quote) quote = 0;
    } else if (c == '"' || c == '\'') {
      quote = c;
    } else if (c == '(') {
      depth++;
    } else if (c == ')' && --depth == 0) {
      return true;
    }
  }
  return false;
}

#endif
