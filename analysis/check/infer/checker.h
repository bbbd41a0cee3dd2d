#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

#include "base/codes.h"
#include "check/body.h"
#include "check/infer/environment.h"
#include "check/infer/locals.h"
#include "check/infer/near_name.h"
#include "check/infer/terms.h"
#include "syntax/parentheses.h"

namespace codex::check {

/// Why a place wants a type, for the message when it gets another.
struct Demand {
  enum class Role : uint8_t { Result, Argument, Field, Condition, Operand, Branch, Element, Pattern };

  Role role;
  /// The definition, the callee, the field, the operator, or what the expression has to agree with.
  syntax::Node source;
  /// Of an argument, from 1.
  uint32_t position = 0;
  /// Of a field.
  Name record;
};

/// Checks one item. Types flow from the leaves up, in the order that Cobblestone solves them, since its
/// verdict depends on that order. What Cobblestone leaves unsolved is settled at the end, without a
/// diagnostic.
class Checker {
 public:
  Checker(Environment& environment, std::shared_ptr<const syntax::Item> item);

  Body run();

 private:
  using Node = syntax::Node;

  /// A call or mention whose effects have not reached a lambda, a handler or the signature yet.
  struct Performance {
    Node node;
    Name callee;
    RowId row = 0;
    /// A `let` around it has been refused already.
    bool is_reported = false;
  };
  /// A field of a record whose type was not known when it was met.
  struct LateField {
    Node node;
    Term record;
    Term field;
  };
  /// Types that Cobblestone never compares, though they must agree for the program to mean anything.
  struct LateAgreement {
    Term wanted;
    Node node;
    Term found;
  };
  /// A type that must belong to a class, by an operator or by a name's constraint.
  struct Obligation {
    Node node;
    Name type_class;
    Term type;
  };
  /// The arms of a `when`, the branches of an `if` or the elements of a list, which must agree.
  struct Siblings {
    Demand::Role role;
    Term hint;
    /// Cobblestone compares the branches of an `if` in the other order.
    bool is_if = false;
    Node first;
    Term type;
  };

  // items.cpp
  void check_item(Node root);
  void check_definition(Node definition, const Scheme* scheme);
  void check_signed(Node definition, Type declared);
  void check_unsigned(Node definition);
  void check_instance(Node root);
  void check_class(Node root);
  void settle();
  void finish();

  // written_types.cpp
  void audit(Node type);
  void audit_name(Node name, uint32_t arguments);
  void audit_label(Node label);
  void audit_proposition(Node term);
  void audit_type_declaration(Node root);
  const ClassDeclaration* audit_class_name(Node node);
  Type read_type(Node type);

  // expressions.cpp
  /// `hint` is what the place will want. It never solves anything: it only tells which of two is wrong.
  Term infer(Node node, Term hint = {});
  Term infer_kind(Node node, Term hint);
  Term infer_if(Node node, Term hint);
  Term infer_when(Node node, Term hint);
  Term infer_list(Node node, Term hint);
  Term infer_tuple(Node node);
  Term infer_block(Node node, Term hint);
  Term infer_act(Node node, Term hint);
  Term infer_lambda(Node node);
  Term infer_for(Node node);
  Term infer_induction(Node node);
  Term infer_statement(Node node, Term hint);
  void infer_binding(Node binding, size_t depth);
  void join(Siblings& siblings, Node node, Term type);
  Term record_type(Node node, Term type) { return types_[node.id()] = type; }

  // names.cpp
  Term infer_name(Node node);
  Term instantiate(Node node, const Environment::Value& value);
  Term fresh_instance(Type type);
  /// A name may be bound once from `depth` on.
  void bind(Node binder, Term type, size_t depth);
  void refer(Node node, const units::Symbol& symbol) { body_.references.push_back({node.id(), 0, symbol}); }
  void report_repeat(Node binder, Node earlier);
  void report_unknown_value(Node node, const units::Symbol& symbol);
  void report_unknown_type(Node node);
  /// False if it was reported before in this item, or if an unresolved cite may explain it.
  bool is_news(Node unknown);

  // calls.cpp
  Term infer_call(Node node, Node callee, syntax::Nodes arguments);
  void check_callee(Node callee);
  void report_excess(Node callee, Node argument, uint32_t taken, uint32_t given);
  Term widened(Term wanted, Term found);
  void check_builtin_argument(Node callee, syntax::Nodes arguments, uint32_t index, Term given, Term& result);

  // operators.cpp
  Term infer_binary(Node node);
  Term infer_arithmetic(Node node, Term left, Term right);
  Term infer_comparison(Node node, Term left, Term right);
  Term infer_negation(Node node);
  Term arithmetic_result(Term left, Term right) const;
  bool is_evidently(Term term, TypeKind kind) const;

  // records.cpp
  Term infer_record(Node node);
  Term infer_field(Node node);
  Term infer_store(Node node);
  Term infer_revision(Node node, Term hint);
  void update_field(Node field, Term record, Node value, Term type);
  void check_complete(Node literal, const TypeDeclaration& declared);
  const TypeDeclaration* record_of(Term type);
  /// Error, with a diagnostic, if the record has no such field.
  Term field_type(Node node, Term record);
  Term member_type(const TypeDeclaration& declared, Term record, Type member);
  void settle_fields();
  bool guess_record(const LateField& late);

  // patterns.cpp
  void bind_pattern(Node pattern, Term subject, size_t depth);
  void bind_constructor(Node pattern, Term subject, size_t depth);
  void bind_alternatives(Node pattern, Term subject, size_t depth);

  // effects.cpp
  void perform(Node node, Name callee, RowId row);
  /// Takes what was performed since `mark` as the row of a function.
  RowId capture_effects(size_t mark);
  Term infer_pure(Node value, Node binder, Term hint = {});
  Term infer_handler(Node node, Term hint);
  void infer_clause(Node clause);
  Term infer_try(Node node, Term hint);
  void check_effects(Node definition, const Row& declared);

  // classes.cpp
  void require_derived(Node node, Name type_class, Type type);
  void check_obligations(const std::vector<Constraint>& given);
  void check_equality(const Obligation& obligation, Type type, const std::vector<Constraint>& given);
  void check_instance_exists(Node node, const ClassDeclaration& type_class, Type type);
  void check_deriving(Node root);
  bool lacks_equality(Type type, const TypeDeclaration* within = nullptr, int depth = 0);

  // reports.cpp
  Diagnostic& report(Code code, Span span, std::string message);
  /// Warns of a mistake that Cobblestone compiles.
  void overlook(Span span, std::string message);
  void agree_late(const LateAgreement& late);
  static void relate(Diagnostic& diagnostic, Site site, std::string message);
  /// Points at the declaration of the type.
  void relate_type(Diagnostic& diagnostic, Name type);
  void suggest(Diagnostic& diagnostic, Node node, const NearName& near) const;
  bool expect(Term wanted, Node node, Term found, const Demand& demand);
  /// Types that agree get at most a warning.
  void report_mismatch(const Agreement& agreement, Term wanted, Node node, Term found, const Demand& demand);
  void check_units(Term wanted, Node node, Term found, const Demand& demand);
  void relate_demand(Diagnostic& diagnostic, const Demand& demand);
  Site here(Span span) const { return Site::in(environment_.item(), span); }
  std::string text_of(Term type) { return to_text(terms_.solved(type)); }

  Environment& environment_;
  Body body_;
  Fuel fuel_;
  Terms terms_;
  Locals locals_;
  std::vector<Term> types_;
  std::vector<Performance> pending_;
  std::vector<Performance> performed_;
  std::vector<LateField> late_fields_;
  std::vector<LateAgreement> late_agreements_;
  /// Types that need not agree, but decide each other if nothing else does.
  std::vector<std::pair<Term, Term>> late_hints_;
  std::vector<Obligation> obligations_;
  std::unordered_set<Name> reported_unknown_;
  /// The type of the item itself, as its body sees it.
  const Scheme* own_scheme_ = nullptr;
  Term own_type_;
  Instantiation scratch_;
};

/// Whether a call has to supply Eq, Show or Ord: only if a parameter can tell the type.
bool takes_dictionary(const Scheme& scheme, const Constraint& constraint);

/// In backquotes, and cut short if it is long.
std::string quoted(syntax::Node node);

/// The operator of a Binary.
Span operator_span(syntax::Node binary);
std::string_view operator_text(syntax::Node binary);

}  // namespace codex::check
