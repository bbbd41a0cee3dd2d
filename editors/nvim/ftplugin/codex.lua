if vim.b.did_ftplugin then
  return
end
vim.b.did_ftplugin = true

vim.bo.expandtab = true
vim.bo.shiftwidth = 2
vim.bo.softtabstop = 2
vim.bo.comments = ''
vim.opt_local.iskeyword:append('-')
vim.b.undo_ftplugin = 'setlocal expandtab< shiftwidth< softtabstop< comments< iskeyword< statusline<'

require('codex.highlight').start(vim.api.nvim_get_current_buf())
if vim.bo.buftype == '' then
  require('codex.server').warn_if_missing()
  require('codex.unit').offer_statusline()
end
