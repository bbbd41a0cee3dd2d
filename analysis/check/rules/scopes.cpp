// A signature that scopes an effect, as in `[FileSystem.Read "/etc"]`, holds its calls to that scope.
#include <algorithm>

#include "check/labels.h"
#include "check/rules/inspection.h"

namespace codex::check::rules {
namespace {

/// An operation whose resource the checker can see: a console channel, or else its first argument.
struct ScopedOperation {
  std::string_view name;
  std::string_view effect;
  std::string_view channel = {};
};

constexpr ScopedOperation kOperations[] = {
    {"read-file", "FileSystem.Read"},
    {"read-file-raw", "FileSystem.Read"},
    {"read-file-uni", "FileSystem.Read"},
    {"read-text", "FileSystem.Read"},
    {"file-exists", "FileSystem.Read"},
    {"list-dir", "FileSystem.Read"},
    {"write-file", "FileSystem.Write"},
    {"append-file", "FileSystem.Write"},
    {"make-dir", "FileSystem.Write"},
    {"fetch", "Network.Read"},
    {"resolve-dns", "Network.Read"},
    {"post", "Network.Write"},
    {"print-line", "Console.Write", "stdout"},
    {"print-line-raw", "Console.Write", "stdout"},
    {"print-line-uni", "Console.Write", "stdout"},
    {"print-text", "Console.Write", "stdout"},
    {"print-uni", "Console.Write", "stdout"},
    {"print-error", "Console.Write", "stderr"},
    {"print-error-uni", "Console.Write", "stderr"},
    {"read-line", "Console.Read", "stdin"},
    {"read-line-cce", "Console.Read", "stdin"},
    {"read-key", "Console.Read", "stdin"},
};

bool is_network(Name effect) { return effect.text().starts_with("Network"); }

/// The `host:port` that a URL reaches.
std::string authority_of(std::string_view url) {
  const size_t scheme = url.find("://");
  const std::string_view rest = scheme == std::string_view::npos ? url : url.substr(scheme + 3);
  const std::string_view authority = rest.substr(0, rest.find('/'));
  if (authority.find(':') != std::string_view::npos) return std::string(authority);
  return fmt::format("{}:{}", authority, url.starts_with("https") ? 443 : 80);
}

class ScopeCheck {
 public:
  ScopeCheck(Inspection& inspection, std::vector<Label> grants)
      : inspection_(inspection), grants_(std::move(grants)) {}

  void call(const Call& call) {
    const auto* const known =
        std::find_if(std::begin(kOperations), std::end(kOperations),
                     [&](const ScopedOperation& row) { return call.name().is(row.name); });
    if (known == std::end(kOperations)) {
      for (const Label& label : labels_of(inspection_.declared_type(call.head))) {
        const std::string what =
            label.scope ? fmt::format("may use \"{}\"", label.scope) : "declares no scope";
        if (require(call, label.name, label.scope.text(), what)) return;
      }
      return;
    }
    const Name effect = Name::of(known->effect);
    const Node resource = call.arguments[0];
    if (!known->channel.empty()) {
      require(call, effect, known->channel, fmt::format("uses \"{}\"", known->channel));
    } else if (resource.is(Kind::Text)) {
      const std::string named = is_network(effect) ? authority_of(resource.text()) : resource.text();
      require(call, effect, named, fmt::format("uses \"{}\"", named));
    } else {
      require(call, effect, "", "is given something other than a literal");
    }
  }

 private:
  /// True if it reports. An effect that is not granted at all is the type checker's to report.
  bool require(const Call& call, Name effect, std::string_view resource, const std::string& what) {
    const Label* narrow = nullptr;
    for (const Label& grant : grants_) {
      if (!covers(grant.name, effect)) continue;
      if (subsumes({effect, grant.scope}, {effect, Name::of(resource)})) return false;
      // A callee scoped to a host alone only looks its name up.
      if (is_network(effect) && grant.scope.text().starts_with(fmt::format("{}:", resource))) return false;
      narrow = &grant;
    }
    if (narrow == nullptr) return false;
    inspection_
        .report(Code::ScopeViolation, call.node,
                fmt::format("`{}` {}, but `{}` is granted only `{}`", call.name(), what,
                            inspection_.definition.name(), to_text(*narrow)))
        .related.push_back({inspection_.site(inspection_.parts.signature), "Granted here"});
    return true;
  }

  Inspection& inspection_;
  std::vector<Label> grants_;
};

}  // namespace

void check_scopes(Inspection& inspection) {
  const auto is_scoped = [](Node node) { return node.is(Kind::Label) && node[0]; };
  if (!contains(inspection.parts.signature, is_scoped)) return;
  ScopeCheck check(inspection,
                   signature_of(inspection.type(), inspection.parts.parameters.size()).row.labels);
  for (const Call& call : inspection.calls()) {
    if (call.name()) check.call(call);
  }
}

}  // namespace codex::check::rules
