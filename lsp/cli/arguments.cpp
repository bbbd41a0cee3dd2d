#include "lsp/cli/arguments.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "base/threads.h"
#include "lsp/cli/completion.h"
#include "lsp/cli/console.h"
#include "lsp/cli/report.h"

namespace codex::cli {
namespace {

constexpr const char* kFooter = R"(With no command, codex-lsp serves LSP to an editor.

Examples:
  codex-lsp check src                     Report the errors in a folder
  codex-lsp threading canvas.codex        See who threads the state, and why
  codex-lsp emit canvas.codex --out roc   Write the Roc modules
  codex-lsp explain CDX2031               Read about a code

Exit status: 0 done, 1 errors or a difference, 2 wrong usage or unreadable input,
3 refused, 4 the program trapped.)";

/// An unset shell variable must not pass for a flag that was left out.
std::string reject_empty(const std::string& value) { return value.empty() ? "its value is empty" : ""; }

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "codex-lsp " CODEX_LSP_VERSION);
    app_.require_subcommand(0, 1);
    add_commands();
    add_server_flags();
    app_.footer(kFooter);
    app_.failure_message([this](const CLI::App*, const CLI::Error& error) { return usage_message(error); });
  }

  Exit run(std::vector<std::string> arguments) {
    if (!arguments.empty() && !arguments.front().starts_with('-')) require_command(arguments.front());
    std::reverse(arguments.begin(), arguments.end());
    try {
      app_.parse(arguments);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? Exit::Done : Exit::Usage;
    }
    if (jobs_ > 0) set_parallelism(jobs_);
    show_paths_like(options_.paths.empty() ? options_.file : options_.paths.front());
    return chosen_(options_);
  }

 private:
  using Run = std::function<Exit(const Options&)>;

  void require_command(const std::string& word) const {
    std::string names;
    for (const CLI::App* command : app_.get_subcommands({})) {
      if (command->get_name() == word) return;
      names += (names.empty() ? "" : ", ") + command->get_name();
    }
    throw Failure{Exit::Usage,
                  fmt::format("`{}` is no command; there are {}. See `codex-lsp --help`", word, names)};
  }

  std::string usage_message(const CLI::Error& error) const {
    const std::vector<CLI::App*> chosen = app_.get_subcommands();
    return fmt::format("codex-lsp: {}. See `codex-lsp {}--help`\n", printable(error.what()),
                       chosen.empty() ? "" : chosen.front()->get_name() + ' ');
  }

  void add_server_flags() {
    auto* stdio = app_.add_flag("--stdio")->description("Serve on standard input and output (the default)");
    auto* pipe =
        app_.add_option("--pipe", options_.pipe, "Connect to the client's socket file or named pipe");
    auto* socket =
        app_.add_option("--socket,--port", options_.socket, "Connect to the client's loopback port");
    pipe->type_name("PATH")->excludes(stdio);
    socket->type_name("PORT")->check(CLI::Range(1, 65535).description(""))->excludes(stdio)->excludes(pipe);
    app_.add_option("--clientProcessId", options_.client_process, "Exit when this process is gone")
        ->type_name("PID");
    add_jobs(app_);
  }

  void add_commands() {
    CLI::App& check = add("check", check_command, "Report the errors and warnings in files or folders",
                          "check --json src main.codex");
    add_paths(check);
    check.add_flag("--json", options_.json, "Print one JSON array");

    CLI::App& threading =
        add("threading", threading_command, "Show a unit's state, who threads it and why, and every refusal",
            "threading --dot canvas.codex | dot -Tsvg >closure.svg");
    add_file(threading);
    auto* json = threading.add_flag("--json", options_.json, "Print one JSON object");
    threading.add_flag("--dot", options_.dot, "Print the closure as a Graphviz graph")->excludes(json);

    CLI::App& emit =
        add("emit", emit_command, "Write a unit or one definition as Roc", "emit canvas.codex --out roc");
    add_file(emit);
    add_definition(emit);
    emit.add_option("--out", options_.out, "Write one file a module into this folder")
        ->type_name("DIR")
        ->check(reject_empty);
    emit.get_option("--out")->excludes("--def");
    emit.add_flag("--whole", options_.whole, "Keep unreached definitions, so that their refusals block too");

    add("from-roc", from_roc_command, "Read emitted Roc back, and print it as one Codex unit",
        "from-roc roc/main.roc")
        .add_option("MAIN.roc", options_.file, "The app, beside its modules")
        ->required();

    CLI::App& roundtrip =
        add("roundtrip", roundtrip_command, "Emit Roc, and print the Codex read back from it",
            "roundtrip canvas.codex --def plot");
    add_file(roundtrip);
    add_definition(roundtrip);

    CLI::App& run = add("run", run_command, "Interpret a program's opening, from Codex or from emitted Roc",
                        "run canvas.codex");
    add_file(run);
    add_kernel_flags(run);

    CLI::App& verify = add("verify", verify_command,
                           "Run programs as Codex, as Roc and round-tripped, and compare", "verify examples");
    add_paths(verify);
    add_kernel_flags(verify);
    verify.add_option("--roc", options_.roc, "The Roc compiler; by default $ROC, or roc on the PATH")
        ->type_name("PATH");

    add("explain", explain_command, "Say what a diagnostic or refusal means, and what to do about it",
        "explain CDX2031")
        .add_option("CODE", options_.code, "Such as CDX2031 or roc/no-door")
        ->required();

    add(
        "completion", [this](const Options&) { return print_completion(); },
        "Print a shell's completion script",
        "completion bash >~/.local/share/bash-completion/completions/codex-lsp")
        .add_option("SHELL", shell_, "The shell")
        ->required()
        ->check(CLI::IsMember({"bash", "zsh", "fish"}));
  }

  CLI::App& add(const char* name, Run run, const char* summary, const char* example) {
    CLI::App* command = app_.add_subcommand(name, summary);
    command->footer(fmt::format("Example:\n  codex-lsp {}", example));
    command->callback([this, run = std::move(run)] { chosen_ = run; });
    return *command;
  }

  void add_file(CLI::App& command) {
    command.add_option("FILE", options_.file, "A chapter or a program")->required()->check(reject_empty);
    add_unit_flags(command);
  }

  void add_paths(CLI::App& command) {
    command.add_option("PATH", options_.paths, "Files or folders")->required()->check(reject_empty);
    add_unit_flags(command);
  }

  void add_unit_flags(CLI::App& command) {
    command.add_option("--root", options_.root, "See the chapter as part of this program")
        ->type_name("PROGRAM")
        ->check(reject_empty);
    add_jobs(command);
  }

  void add_kernel_flags(CLI::App& command) {
    auto* kernel =
        command.add_option("--kernel", options_.kernel, "Dispatch this kernel and print a checksum");
    auto* threads = command.add_option("--threads", options_.threads, "How many threads run the kernel");
    kernel->type_name("NAME")->needs(threads);
    threads->type_name("N")->check(CLI::Range(0, 1 << 30).description(""))->needs(kernel);
    command.add_option("--args", options_.kernel_arguments, "The kernel's arguments; a buffer is its index")
        ->type_name("N,...")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->needs(kernel);
    command.add_option("--buffer", options_.buffers, "Add a buffer of zeros, or of these words repeated")
        ->type_name("SIZE[:WORD,...]")
        ->allow_extra_args(false)
        ->needs(kernel);
  }

  void add_jobs(CLI::App& command) {
    command.add_option("-j,--jobs", jobs_, "Threads to use; by default one a core, up to 8")
        ->type_name("N")
        ->check(CLI::Range(1, 256).description(""));
  }

  void add_definition(CLI::App& command) {
    command.add_option("--def", options_.definition, "Only this definition: name or Chapter.name")
        ->type_name("NAME")
        ->check(reject_empty);
  }

  static CommandWords words_of(const CLI::App& command) {
    CommandWords words{command.get_name(), command.get_description()};
    for (const CLI::Option* option : command.get_options()) {
      for (const std::string& name : option->get_lnames()) words.flags.push_back(name);
    }
    return words;
  }

  Exit print_completion() const {
    std::vector<CommandWords> commands;
    for (const CLI::App* command : app_.get_subcommands({})) commands.push_back(words_of(*command));
    fmt::print("{}", completion_script(shell_, words_of(app_), commands));
    return Exit::Done;
  }

  CLI::App app_{"A language server for Codex that also writes Roc.", "codex-lsp"};
  Options options_;
  unsigned jobs_ = 0;
  std::string shell_;
  Run chosen_ = serve_command;
};

}  // namespace

Exit run_command_line(std::vector<std::string> arguments) { return CommandLine().run(std::move(arguments)); }

}  // namespace codex::cli
