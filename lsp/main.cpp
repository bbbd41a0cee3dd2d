#include <cstdio>

int main() { std::puts("codex-lsp " CODEX_LSP_VERSION); }
