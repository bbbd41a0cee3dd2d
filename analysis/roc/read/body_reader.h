#pragma once

#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "roc/read/idiom_patterns.h"
#include "roc/read/program.h"
#include "roc/read/scope.h"

namespace codex::roc::read {

/// Gives one definition its body: resolves its names, undoes its idioms and infers its types.
class BodyReader {
 public:
  BodyReader(Program& program, Scope& scope, size_t index)
      : program_(program),
        types_(program.types),
        scope_(scope),
        definition_(program.definitions[index]),
        index_(index),
        is_main_(program.entry == index) {}

  void read(const Node& source);

 private:
  /// A question that waits for a type. Told to decide, it answers or refuses.
  using Question = std::function<bool(bool decide)>;

  // Each fills in a term that stays where it is, so that a Question may keep it. `term.type` is set
  // beforehand, to what the context wants.
  void expression(const Node& node, Term& term);
  void pattern(const Node& node, Term& term);
  /// Makes room for `count` parts, of unknown types.
  void shape(Term& term, Form form, size_t count);
  void expression(const Node& node, Term& term, TypeId wanted);
  void pattern(const Node& node, Term& term, TypeId wanted);
  void require(const Term& term, TypeId actual);
  void ask(Question question);
  void settle();

  void read_main(const Node& source, Term& body);
  void name(const Node& node, Term& term, bool is_callee);
  void call(const Node& node, Term& term);
  void lambda(const Node& node, Term& term);
  void match(const Node& node, Term& term);
  void block(const Node& node, Term& term);
  void bind(const Node& node, Term& term);
  void unbind_to(size_t count);

  // read_data.cpp. These serve expressions and patterns.
  using Part = void (BodyReader::*)(const Node&, Term&, TypeId);
  bool data(const Node& node, Term& term, Part part);
  void number(const Node& node, Term& term);
  void choose_number_type(const Node& node, const Term& term);
  void text(const Node& node, Term& term);
  void tag(const Node& node, Term& term, Part part);
  void list(const Node& node, Term& term, Part part);
  void record(const Node& node, Term& term);
  void field(const Node& node, Term& term);
  size_t member_named(const Term& at, TypeId type, const std::string& member, bool of_record);
  void choose_declaration(const Term& term, const std::vector<size_t>& candidates, const std::string& what);

  // read_idiom.cpp and read_door.cpp
  bool idiom(const Node& node, Term& term);
  bool literal_idiom(const Node& node, Term& term);
  void vector_idiom(const IdiomMatch& found, Term& term);
  bool door(const Node& node, Term& term);
  bool state_boundary(const Node& node, Term& term);

  Program& program_;
  Types& types_;
  Scope& scope_;
  Definition& definition_;
  size_t index_;
  bool is_main_;
  std::string arguments_name_;
  Substitution variables_;
  std::unordered_map<std::string, std::vector<size_t>> locals_;
  std::vector<std::string> bound_;
  /// The local functions whose bodies are being read.
  std::vector<std::string> recursive_names_;
  std::vector<Question> questions_;
  /// The types of what one of Roc's own operators works on; of what it multiplies or divides; and of literals
  /// with a point.
  std::vector<TypeId> operated_;
  std::vector<TypeId> scaled_;
  std::vector<TypeId> fractions_;
};

}  // namespace codex::roc::read
