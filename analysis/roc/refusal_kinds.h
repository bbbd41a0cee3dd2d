#pragma once

#include <span>
#include <string_view>

namespace codex::roc {

/// One kind of reason that valid Codex is not written as Roc. `explain` and the manual read these rows.
struct RefusalKind {
  std::string_view code;
  std::string_view title;
  std::string_view explanation;
  std::string_view way_around;
};

namespace refusal {

inline constexpr RefusalKind kNoDoor{
    "roc/no-door", "A builtin has no Roc form",
    "The builtin depends on Cobblestone's processor, heap layout or operating system, and neither the Roc "
    "runtime nor the Machine has a model of it.",
    "Keep the call in a definition that the opening does not reach, or pass its result in as a parameter."};

inline constexpr RefusalKind kHeapMeasure{
    "roc/heap-measure", "The program measures its own heap",
    "The distance between two heap marks counts the bytes of Cobblestone's lists, records and texts. Roc "
    "keeps those elsewhere, so the number would differ.",
    "Use a mark only to give it back to `__heap-restore`."};

inline constexpr RefusalKind kHandler{
    "roc/handler", "A handler, `trying` or `fail` cannot be followed",
    "Roc has no handlers and no exceptions, so each is turned into plain calls and results. That needs every "
    "call between the operation and its handler to be known.",
    "Pass the operation in as a function, or return a Maybe or a Result."};

inline constexpr RefusalKind kFunctionValue{
    "roc/function-value", "A function value has an effect that its type lacks",
    "In Roc a function that prints, or that threads the state, has another type than one that does not. Here "
    "one goes to a place whose type says neither.",
    "Call the function directly, or declare the effect on the parameter or field that receives it."};

inline constexpr RefusalKind kLazy{
    "roc/lazy", "A library has a generic `lazy` value that must remember its result",
    "Where running a `lazy` body twice would show, its result is kept in the store, which has one list for "
    "each type. Nothing in a library says which types a generic definition will get.",
    "Emit a program that uses the definition, or compute the value with `let`."};

inline constexpr RefusalKind kSharedWrite{
    "roc/shared-write", "A library writes a generic list or record that has two holders",
    "Objects that are written while another holder can see them live in a store, which has one list for each "
    "type. Nothing in a library says which types a generic definition will get.",
    "Emit a program that uses the definition, or give back the written list and read only that one."};

inline constexpr RefusalKind kOperand{
    "roc/operand", "An operator or builtin has no Roc form at this type",
    "Cobblestone shows or compares such a value by its address or its bits, which Roc does not have.",
    "Write a function for the type that shows or compares its fields."};

inline constexpr RefusalKind kType{
    "roc/type", "A type has no Roc form",
    "The type belongs to Cobblestone's compiler or operating system; or a generic definition takes a generic "
    "method out of a dictionary; or a definition, or a type that holds a function, recurs at another type "
    "than its own.",
    "Use a record or a sum of your own, and call a generic function directly, at one type."};

inline constexpr RefusalKind kOpening{
    "roc/opening", "The opening cannot be started or printed",
    "Roc's `main!` calls the opening with no arguments and prints its result as Cobblestone does.",
    "Take no parameters, and print the result with `print-line-uni`."};

inline constexpr RefusalKind kProcess{
    "roc/process", "A process cannot be scheduled",
    "Roc cannot suspend a call, so a function that may spawn, wait, yield or exit hands the scheduler what "
    "it has left to do. An opening that may exit cannot give a sum, and the names `ProcessStep` and "
    "`ProcessRequest` and their constructors must be free.",
    "Print the opening's result with `print-line-uni`, and rename those types."};

inline constexpr RefusalKind kHostModule{
    "roc/host-module", "A file of your own does not fit the program",
    "A `Machine.roc`, or the module of an effect, that lies beside the program stands in for ours. It must "
    "define each door or operation with the type that the emitted Roc calls it at.",
    "Give the function the name and type that the message shows, or remove the file to get a skeleton."};

inline constexpr RefusalKind kTooLarge{
    "roc/too-large", "A definition is too large",
    "Writing the definition as Roc took more steps than any one definition is given.",
    "Split it into smaller definitions."};

inline constexpr RefusalKind kRocemit{"roc/rocemit", "rocemit refuses this",
                                      "A hint, shown only with the setting for those who build with rocemit, "
                                      "the upstream emitter. It stops nothing here.",
                                      "Follow the hint's advice, or build with `codex-lsp emit`."};

inline constexpr const RefusalKind* kAll[] = {
    &kNoDoor, &kHeapMeasure, &kHandler, &kFunctionValue, &kLazy,     &kSharedWrite, &kOperand,
    &kType,   &kOpening,     &kProcess, &kHostModule,    &kTooLarge, &kRocemit};

/// Never raised, but a released code, which `explain` must still answer.
inline constexpr RefusalKind kTailWrite{
    "roc/tail-write", "A list and its tail may both see a write",
    "This is no longer refused: in the store, the tail of such a list is a view of it.",
    "Emit the program again."};

}  // namespace refusal

inline std::span<const RefusalKind* const> refusal_kinds() { return refusal::kAll; }

inline const RefusalKind* find_refusal_kind(std::string_view code) {
  for (const RefusalKind* kind : refusal_kinds()) {
    if (kind->code == code) return kind;
  }
  return code == refusal::kTailWrite.code ? &refusal::kTailWrite : nullptr;
}

}  // namespace codex::roc
