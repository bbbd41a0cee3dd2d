local M = {}

local function check_server()
  local server = require('codex.server')
  local command = vim.lsp.config.codex.cmd
  if server.fault() then
    vim.health.error(server.fault())
  elseif type(command) == 'table' then
    local done = vim.system({ command[1], '--version' }, { text = true }):wait(10000)
    local report = done.code == 0 and vim.health.ok or vim.health.error
    report(('%s: %s'):format(command[1], vim.trim(done.stdout .. done.stderr)))
  end
  for _, client in ipairs(vim.lsp.get_clients({ name = 'codex' })) do
    vim.health.info('Running in ' .. (client.root_dir or 'no workspace'))
  end
end

local function check_colors()
  local highlight = require('codex.highlight')
  if highlight.state == 'ready' then
    vim.health.ok('The tree-sitter parser is loaded')
  elseif highlight.state == 'failed' then
    vim.health.warn('No tree-sitter parser: ' .. highlight.fault, "Only the server's colors are shown.")
  else
    vim.health.info('The tree-sitter parser is compiled when a Codex file is first opened')
  end
end

local function check_roc()
  local configured = vim.tbl_get(vim.lsp.config.codex, 'settings', 'codex', 'rocPath')
  local roc = configured ~= '' and configured or vim.env.ROC or 'roc'
  if vim.fn.executable(roc) == 1 then
    vim.health.ok('Roc: ' .. vim.fn.exepath(roc))
  else
    vim.health.info('No Roc compiler, so :Codex verify leaves that lane out')
  end
end

function M.check()
  vim.health.start('codex-lsp')
  check_server()
  check_colors()
  check_roc()
end

return M
