if vim.g.loaded_codex then
  return
end
vim.g.loaded_codex = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('The Codex plugin needs Neovim 0.11 or later.', vim.log.levels.ERROR)
  return
end

vim.filetype.add({ extension = { codex = 'codex' } })
vim.lsp.enable('codex')

vim.api.nvim_create_user_command('Codex', function(call)
  require('codex.commands').run(call.fargs)
end, {
  nargs = '+',
  desc = 'Roc previews, threading and refusals',
  complete = function(lead, line)
    return require('codex.commands').complete(lead, line)
  end,
})

vim.api.nvim_create_autocmd('BufReadCmd', {
  group = vim.api.nvim_create_augroup('codex', {}),
  pattern = 'codex-builtin:/*',
  callback = function(event)
    require('codex.pane').load_builtin(event.buf, event.match)
  end,
})

for group, link in pairs({
  CodexCounterpart = 'LspReferenceText',
  CodexRoot = 'Title',
  CodexDoor = 'Special',
  CodexChain = 'Underlined',
  CodexNote = 'Comment',
  CodexStale = 'DiagnosticWarn',
  ['@lsp.mod.door.codex'] = 'CodexDoor',
  ['@lsp.mod.threaded.codex'] = 'Underlined',
}) do
  vim.api.nvim_set_hl(0, group, { link = link, default = true })
end
