#include "lsp/cli/completion.h"

#include <fmt/core.h>

namespace codex::cli {
namespace {

std::string flag_list(const CommandWords& command) {
  std::string list;
  for (const std::string& flag : command.flags) list += (list.empty() ? "--" : " --") + flag;
  return list;
}

/// Sets `flags` and `commands` by the first argument, in the syntax that bash and zsh share.
std::string choose_words(std::string_view first_argument, const CommandWords& program,
                         const std::vector<CommandWords>& commands) {
  std::string script = fmt::format("  local flags commands\n  case {} in\n", first_argument);
  std::string names;
  for (const CommandWords& command : commands) {
    script += fmt::format("    {}) flags='{}' ;;\n", command.name, flag_list(command));
    names += (names.empty() ? "" : " ") + command.name;
  }
  return script + fmt::format("    *) flags='{}' ;;\n  esac\n  commands='{}'\n", flag_list(program), names);
}

constexpr std::string_view kBashEnd = R"sh(  local word=${COMP_WORDS[COMP_CWORD]}
  if [[ $word == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$flags" -- "$word")
  elif ((COMP_CWORD == 1)); then
    mapfile -t COMPREPLY < <(compgen -W "$commands" -- "$word")
  fi
}
complete -o default -F _codex_lsp codex-lsp
)sh";

constexpr std::string_view kZshEnd = R"sh(  if [[ $PREFIX == -* ]]; then
    compadd -- ${=flags}
  elif ((CURRENT == 2)); then
    compadd -- ${=commands}
  else
    _files
  fi
)sh";

std::string fish_script(const CommandWords& program, const std::vector<CommandWords>& commands) {
  std::string script;
  for (const std::string& flag : program.flags) {
    script += fmt::format("complete -c codex-lsp -n __fish_use_subcommand -l {}\n", flag);
  }
  for (const CommandWords& command : commands) {
    script += fmt::format("complete -c codex-lsp -n __fish_use_subcommand -f -a {} -d \"{}\"\n", command.name,
                          command.summary);
    for (const std::string& flag : command.flags) {
      script += fmt::format("complete -c codex-lsp -n '__fish_seen_subcommand_from {}' -l {}\n", command.name,
                            flag);
    }
  }
  return script;
}

}  // namespace

std::string completion_script(std::string_view shell, const CommandWords& program,
                              const std::vector<CommandWords>& commands) {
  if (shell == "fish") return fish_script(program, commands);
  if (shell == "zsh") {
    return fmt::format("#compdef codex-lsp\n{}{}", choose_words("${words[2]}", program, commands), kZshEnd);
  }
  return fmt::format("_codex_lsp() {{\n{}{}", choose_words("${COMP_WORDS[1]}", program, commands), kBashEnd);
}

}  // namespace codex::cli
