#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace codex::cli {

enum class Exit : uint8_t {
  Done = 0,
  Errors = 1,   ///< The program has errors, or `verify` found a difference.
  Usage = 2,    ///< Wrong usage, or input that cannot be read.
  Refused = 3,  ///< Valid input that the command cannot handle faithfully.
  Trapped = 4,  ///< The interpreted program trapped.
};

/// Ends the command. `main` prints the message, if there is one.
struct Failure {
  Exit status;
  std::string message = {};
};

/// What the command line said. An empty text is a flag that was not given.
struct Options {
  std::string file;
  std::vector<std::string> paths;
  std::string root;
  std::string definition;
  std::string out;
  std::string code;
  bool json = false;
  bool dot = false;
  bool whole = false;

  std::string roc;
  std::string kernel;
  uint32_t threads = 0;
  std::vector<int32_t> kernel_arguments;
  std::vector<std::string> buffers;

  std::string pipe;
  uint16_t socket = 0;
  int64_t client_process = 0;
};

// Each is defined in the file of its name, and has a row in arguments.cpp.
Exit serve_command(const Options& options);
Exit check_command(const Options& options);
Exit threading_command(const Options& options);
Exit emit_command(const Options& options);
Exit from_roc_command(const Options& options);
Exit roundtrip_command(const Options& options);
Exit run_command(const Options& options);
Exit verify_command(const Options& options);
Exit explain_command(const Options& options);

}  // namespace codex::cli
