#include "ide/kernel_launch.h"

#include <algorithm>
#include <charconv>

#include "base/format.h"
#include "threading/closure.h"

namespace codex::ide {
namespace {

constexpr uint32_t kMaxBufferWords = 1 << 26;

/// Takes the number off the front of `text`.
template <class Number>
bool take_number(std::string_view& text, Number& number) {
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(static_cast<size_t>(parsed.ptr - text.data()));
  return parsed.ec == std::errc();
}

std::string listed(const std::vector<int32_t>& numbers) {
  std::string text;
  for (const int32_t number : numbers) text += fmt::format("{}, ", number);
  return text;
}

std::string module_of(DefId id, const std::vector<roc::Module>& modules) {
  for (const roc::Module& module : modules) {
    if (std::any_of(module.mappings.begin(), module.mappings.end(),
                    [&](const roc::Mapping& mapping) { return mapping.codex.item == id; })) {
      return module.file_name.substr(0, module.file_name.find('.'));
    }
  }
  return {};
}

// The argument count hides the thread count, so that Roc does not dispatch while it compiles.
constexpr std::string_view kMain = R"(import Device
import {module}

filled : U64, List(I32) -> List(I32)
filled = |size, pattern| List.take_first(List.join(List.repeat(pattern, size // List.len(pattern) + 1)), size)

main! = |args| {{
	threads = {threads} + U64.to_i32_wrap(List.len(args))
	after = Device.dispatch(Device.new([{buffers}]), threads, |device, {thread}| {module}.{kernel}({arguments}))
	echo!("${{I64.to_str(Device.checksum(after))}}\n")
	Ok({{}})
}}
)";

}  // namespace

std::optional<BufferFill> BufferFill::parse(std::string_view text) {
  BufferFill fill;
  if (!take_number(text, fill.size) || fill.size > kMaxBufferWords) return std::nullopt;
  if (!text.empty()) fill.pattern.clear();
  for (char separator = ':'; !text.empty(); separator = ',') {
    if (!text.starts_with(separator)) return std::nullopt;
    text.remove_prefix(1);
    if (!take_number(text, fill.pattern.emplace_back())) return std::nullopt;
  }
  return fill;
}

std::string KernelLaunch::fault(const core::Program& program) const {
  const core::Definition& definition = *program.find(kernel);
  if (threading::closure(program)->state_of(kernel) != threading::State::Device) {
    return fmt::format("`{}` is no kernel: its type lacks the effect Device", kernel.name());
  }
  for (const check::Type parameter : check::signature_of(definition.type, definition.arity).parameters) {
    if (check::representation(parameter).is(check::TypeKind::Integer)) continue;
    return fmt::format("`{}` takes a {}, and only Integers can be given", kernel.name(),
                       check::to_text(parameter));
  }
  if (definition.arity == arguments.size() || definition.arity == arguments.size() + 1) return {};
  return fmt::format("`{}` takes {} arguments, not {}; a last one that is left out is the thread's number",
                     kernel.name(), definition.arity, arguments.size());
}

eval::Dispatch KernelLaunch::dispatch() const {
  eval::Dispatch launch{kernel, arguments, {}, threads};
  for (const BufferFill& fill : buffers) {
    std::vector<int32_t>& words = launch.buffers.emplace_back(fill.size);
    for (size_t i = 0; i < words.size(); ++i) words[i] = fill.pattern[i % fill.pattern.size()];
  }
  return launch;
}

std::string KernelLaunch::roc_main(const core::Program& program,
                                   const std::vector<roc::Module>& modules) const {
  std::string fills;
  for (const BufferFill& fill : buffers)
    fills += fmt::format("filled({}, [{}]), ", fill.size, listed(fill.pattern));
  const bool takes_thread = program.find(kernel)->arity > arguments.size();
  const std::string signature = roc::emit_definition(program, kernel).signature;
  return fmt::format(kMain, fmt::arg("module", module_of(kernel, modules)),
                     fmt::arg("kernel", signature.substr(0, signature.find(' '))),
                     fmt::arg("threads", threads), fmt::arg("buffers", fills),
                     fmt::arg("thread", takes_thread ? "thread" : "_"),
                     fmt::arg("arguments", "device, " + listed(arguments) + (takes_thread ? "thread" : "")));
}

}  // namespace codex::ide
