local function preview(kind)
  return function(command, context)
    require('codex.preview').open(require('codex.server').place_of(command, context), { kind = kind })
  end
end

local function page(command, context)
  require('codex.commands').show_page(command.command, require('codex.server').place_of(command, context))
end

return {
  cmd = { require('codex.server').executable() },
  filetypes = { 'codex' },
  root_markers = { 'quires.tsv', '.git' },
  capabilities = { experimental = { codex = true } },
  settings = { codex = vim.empty_dict() },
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
  on_attach = function(_, buffer)
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
    if vim.lsp.codelens.enable then
      vim.lsp.codelens.enable(true, { bufnr = buffer })
    end
  end,
}
