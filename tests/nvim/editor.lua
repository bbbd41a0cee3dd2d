-- A second Neovim, with this repository installed as a plugin manager would, driven by keys.
local Editor = {}
Editor.__index = Editor

local PATIENCE = 180

function Editor.open(files)
  local folder = vim.fn.tempname()
  vim.fn.mkdir(folder .. '/.git', 'p')
  vim.fn.writefile(vim.fn.readfile('examples/Canvas.codex'), folder .. '/Canvas.codex')
  local command = { vim.v.progpath, '--clean', '-n', '--embed', '--headless', '--cmd',
    'set columns=200 lines=60 runtimepath^=' .. vim.fn.fnameescape(vim.fn.getcwd()) }
  local channel = vim.fn.jobstart(command, { rpc = true, cwd = folder })
  local self = setmetatable({ channel = channel, folder = folder }, Editor)
  for name, text in pairs(files or {}) do
    self:write(name, text)
  end
  self:lua([[
    _G.notices = {}
    vim.notify = function(message) table.insert(_G.notices, message) end
    vim.ui.select = function(items, options, choose)
      for _, item in ipairs(items) do
        if options.format_item(item):find(_G.choice, 1, true) then return choose(item) end
      end
      error('nothing offers ' .. _G.choice)
    end]])
  return self
end

function Editor:write(name, text)
  vim.fn.writefile(vim.split(text, '\n'), self.folder .. '/' .. name)
end

function Editor:lua(code, ...)
  return vim.rpcrequest(self.channel, 'nvim_exec_lua', code, { ... })
end

function Editor:keys(keys)
  vim.rpcrequest(self.channel, 'nvim_input', keys)
end

function Editor:command(line)
  self:lua('vim.cmd(...)', line)
end

--- Waits until `read` gives a text that holds `wanted`, or with `lacks` one that does not.
function Editor:await(read, wanted, lacks)
  local text
  local deadline = os.time() + PATIENCE
  while os.time() < deadline do
    text = read(self)
    if type(text) == 'string' and (text:find(wanted, 1, true) == nil) == (lacks == true) then
      return text
    end
    vim.wait(50)
  end
  error(('%s %q in:\n%s'):format(lacks and 'still' or 'no', wanted, vim.inspect(text)), 2)
end

--- Waits until the Lua expression's value, written out, holds `wanted`.
function Editor:await_value(expression, wanted)
  return self:await(function() return self:lua(('return vim.inspect((%s))'):format(expression)) end, wanted)
end

function Editor:edit(name)
  self:command('edit ' .. vim.fn.fnameescape(name))
  self:await(self.status, ' · ')
end

function Editor:go_to(text)
  assert(self:lua([[vim.fn.cursor(1, 1); return vim.fn.search('\\V' .. ..., 'c')]], text) > 0, text)
end

--- Opens the code actions and takes the first whose title holds `title`.
function Editor:act(title)
  self:lua('_G.choice = ...', title)
  self:keys('gra')
end

function Editor:status()
  return self:lua('return vim.b.codex_status')
end

function Editor:text()
  return self:lua([[return table.concat(vim.fn.getline(1, '$'), '\n')]])
end

function Editor:line()
  return self:lua([[return vim.fn.getline('.')]])
end

function Editor:notices()
  return self:lua([[return table.concat(_G.notices, '\n')]])
end

--- A line for each: its code, and the text that it is on.
function Editor:diagnostics()
  return self:lua([[return table.concat(vim.tbl_map(function(each)
    return each.code .. ' ' .. vim.fn.getline(each.lnum + 1):sub(each.col + 1, each.end_col)
  end, vim.diagnostic.get(0)), '\n')]])
end

function Editor:hover(text)
  self:go_to(text)
  self:command('fclose!')
  self:keys('K')
  local shown = self:await(function()
    return self:lua([[local window = vim.b.lsp_floating_preview
      return window and vim.api.nvim_win_is_valid(window)
        and table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false), '\n')]])
  end, '')
  self:command('fclose!')
  return shown
end

--- Reads the pane of that name, under its title bar.
function Editor.pane(name)
  return function(self)
    return self:lua([[local window = require('codex.pane').window(...)
      if not window then return end
      local bar = vim.api.nvim_eval_statusline(vim.wo[window].winbar, { winid = window, use_winbar = true })
      local lines = vim.fn.getbufline(vim.fn.winbufnr(window), 1, '$')
      return bar.str .. '\n' .. table.concat(lines, '\n')]], name)
  end
end

--- Reads what is marked as the cursor's counterpart in that buffer.
function Editor.counterpart(name)
  return function(self)
    return self:lua([[local buffer = vim.fn.bufnr(...)
      if buffer == -1 then return end
      local marks = vim.api.nvim_get_namespaces()['codex.counterpart']
      local mark = vim.api.nvim_buf_get_extmarks(buffer, marks, 0, -1, { details = true })[1]
      if not mark then return end
      local lines = vim.api.nvim_buf_get_text(buffer, mark[2], mark[3], mark[4].end_row, mark[4].end_col, {})
      return '<' .. table.concat(lines, '\n') .. '>']], name)
  end
end

--- Fails if Neovim has shown an error.
function Editor:close()
  local shown = self:lua([[return vim.v.errmsg]])
  pcall(self.command, self, 'qall!')
  assert(shown == '', shown)
end

return Editor
