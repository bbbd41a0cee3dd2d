-- Tree-sitter colors. The parser is compiled from grammar/src on first use, unless one is installed.
local M = {}

local grammar = vim.fs.joinpath(require('codex.server').repository, 'grammar')
local sources = { 'parser.c', 'scanner.c', 'lookahead.h' }
local waiting

M.state = 'unloaded' ---@type 'unloaded'|'building'|'ready'|'failed'
M.fault = nil ---@type string?

local function library_path()
  local stamps = vim.tbl_map(function(name)
    local stat = vim.uv.fs_stat(vim.fs.joinpath(grammar, 'src', name))
    return stat and (stat.size .. ':' .. stat.mtime.sec) or ''
  end, sources)
  local name = 'parser-' .. vim.fn.sha256(table.concat(stamps, ' ')):sub(1, 16) .. '.so'
  return vim.fs.joinpath(vim.fn.stdpath('cache'), 'codex', name)
end

local function fail(fault)
  M.state, M.fault = 'failed', fault
end

local function load(path)
  local loaded, fault = vim.treesitter.language.add('codex', { path = path })
  if not loaded then
    return fail(fault)
  end
  for _, query in ipairs({ 'highlights', 'folds' }) do
    if #vim.treesitter.query.get_files('codex', query) == 0 then
      local lines = vim.fn.readfile(vim.fs.joinpath(grammar, 'queries', query .. '.scm'))
      vim.treesitter.query.set('codex', query, table.concat(lines, '\n'))
    end
  end
  M.state = 'ready'
  vim.tbl_map(M.start, waiting)
end

local function build(path)
  local compiler = vim.env.CC or 'cc'
  if vim.fn.executable(compiler) == 0 then
    return fail('there is no C compiler named ' .. compiler)
  end
  M.state = 'building'
  vim.fn.mkdir(vim.fs.dirname(path), 'p')
  -- Another Neovim may be building it too.
  local partial = path .. '.' .. vim.uv.os_getpid()
  local command = { compiler, '-O1', '-shared', '-fPIC', '-I.', 'parser.c', 'scanner.c', '-o', partial }
  vim.system(command, { cwd = vim.fs.joinpath(grammar, 'src'), text = true }, vim.schedule_wrap(function(done)
    if done.code ~= 0 then
      return fail(done.stderr)
    end
    vim.uv.fs_rename(partial, path)
    load(path)
  end))
end

function M.start(buffer)
  if M.state == 'ready' then
    if vim.api.nvim_buf_is_loaded(buffer) and vim.bo[buffer].filetype == 'codex' then
      vim.treesitter.start(buffer, 'codex')
    end
  elseif M.state == 'building' then
    table.insert(waiting, buffer)
  elseif M.state == 'unloaded' then
    waiting = { buffer }
    local path = vim.api.nvim_get_runtime_file('parser/codex.*', false)[1] or library_path()
    if vim.uv.fs_stat(path) then
      load(path)
    else
      build(path)
    end
  end
end

return M
