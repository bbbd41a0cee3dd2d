local function preview(kind)
  return function(command, context)
    require('codex.preview').open(require('codex.server').place_of(command, context), { kind = kind })
  end
end

local function page(command, context)
  require('codex.commands').show_page(command.command, require('codex.server').place_of(command, context))
end

--- Neovim alone shows only a sign for a diagnostic.
local function show_messages_inline(client)
  if vim.g.codex_inline_messages ~= false and not vim.diagnostic.config().virtual_lines then
    local virtual_text = vim.diagnostic.config().virtual_text or true
    vim.diagnostic.config({ virtual_text = virtual_text }, vim.lsp.diagnostic.get_namespace(client.id))
  end
end

return {
  cmd = { require('codex.server').executable() },
  filetypes = { 'codex' },
  root_markers = { '.git', 'codex.project', 'quires.tsv' },
  -- The server answers a keystroke in milliseconds, so Neovim's usual wait would be most of the delay.
  flags = { debounce_text_changes = 20 },
  capabilities = { experimental = { codex = true } },
  -- Neovim 0.11 draws a lens at the end of its line, where the state's hint would say the same.
  settings = { codex = { inlayHints = { state = vim.fn.has('nvim-0.12') == 1 } } },
  commands = {
    ['codex.showRoc'] = preview('roc'),
    ['codex.showRoundTrip'] = preview('roundTrip'),
    ['codex.explainThreading'] = page,
    ['codex.verify'] = page,
    ['codex.showClosure'] = function(command, context)
      require('codex.closure').open(require('codex.server').place_of(command, context))
    end,
  },
  handlers = {
    ['codex/statusChanged'] = function(_, status)
      require('codex.unit').on_status(status)
    end,
  },
  on_attach = function(client, buffer)
    show_messages_inline(client)
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
    if vim.lsp.codelens.enable then
      vim.lsp.codelens.enable(true, { bufnr = buffer })
    end
  end,
}
