-- Read-only buffers beside the source.
local server = require('codex.server')

local M = {}

local buffers = {}

local function set_text(buffer, text)
  local lines = vim.split((text:gsub('\n$', '')), '\n', { plain = true })
  vim.bo[buffer].modeline = false
  if not vim.deep_equal(lines, vim.api.nvim_buf_get_lines(buffer, 0, -1, false)) then
    vim.bo[buffer].modifiable = true
    vim.api.nvim_buf_set_lines(buffer, 0, -1, false, lines)
  end
  vim.bo[buffer].modifiable = false
end

local function set_language(buffer, language)
  local filetype = language == 'plaintext' and 'text' or language
  if vim.bo[buffer].filetype == filetype then
    return
  end
  vim.treesitter.stop(buffer)
  vim.bo[buffer].filetype = filetype
  if filetype == 'roc' and not vim.b[buffer].current_syntax and not vim.b[buffer].ts_highlight then
    vim.bo[buffer].syntax = 'codex_roc'
  end
end

local function create(name)
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_name(buffer, 'codex://' .. name)
  vim.bo[buffer].bufhidden = 'wipe'
  vim.bo[buffer].tabstop = 4
  vim.keymap.set('n', 'q', '<Cmd>close<CR>', { buffer = buffer, desc = 'Close the pane' })
  -- Later panes stack under the first, so that the source keeps its width.
  local beside = vim.iter(vim.tbl_keys(buffers)):map(M.window):next()
  local where = beside and { split = 'below', win = beside } or { split = 'right', win = 0 }
  local window = vim.api.nvim_open_win(buffer, false, where)
  for option, value in pairs({ number = false, relativenumber = false, signcolumn = 'no', spell = false,
    wrap = name ~= 'lanes', linebreak = true, breakindent = true, breakindentopt = 'shift:4',
    statusline = '' }) do
    vim.wo[window][0][option] = value
  end
  return buffer
end

--- The window that shows the pane of that name.
function M.window(name)
  local buffer = buffers[name]
  return buffer and vim.api.nvim_buf_is_valid(buffer) and vim.fn.win_findbuf(buffer)[1] or nil
end

--- Opens the pane if need be, and keeps the cursor where it is. `page` is { title, language, text, warning }.
function M.show(name, page)
  if not M.window(name) then
    buffers[name] = create(name)
  end
  local buffer = buffers[name]
  set_text(buffer, page.text)
  set_language(buffer, page.language)
  -- The title is the user's text, so it reaches the bar as a variable's value, never as a format.
  vim.b[buffer].codex_title = page.title
  vim.b[buffer].codex_warning = page.warning or ''
  vim.wo[M.window(name)][0].winbar = '%<%{b:codex_title} %#CodexStale#%{b:codex_warning}'
  return buffer
end

function M.load_builtin(buffer, uri)
  local client = server.client()
  local answer = client and client:request_sync('workspace/textDocumentContent', { uri = uri }, 10000)
  if not (answer and answer.result) then
    return vim.notify('codex-lsp gave no page for ' .. uri, vim.log.levels.WARN)
  end
  vim.bo[buffer].buftype = 'nofile'
  vim.bo[buffer].swapfile = false
  set_text(buffer, answer.result.text)
  set_language(buffer, 'codex')
  vim.lsp.buf_attach_client(buffer, client.id)
end

return M
