-- Finding the server and talking to it. A place is { buffer, position }, the position as LSP has it.
local M = {}

M.repository = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h:h:h:h')

function M.executable()
  local built = vim.fs.joinpath(M.repository, 'build', 'codex-lsp')
  return vim.fn.executable('codex-lsp') == 0 and vim.fn.executable(built) == 1 and built or 'codex-lsp'
end

--- What is wrong with the configured command, if anything.
function M.fault()
  local command = vim.lsp.config.codex.cmd
  if type(command) == 'table' and vim.fn.executable(command[1]) == 0 then
    return ('Cannot run %s. Install codex-lsp, or run scripts/build in %s.'):format(command[1], M.repository)
  end
end

function M.warn_if_missing()
  local fault = M.fault()
  if fault then
    vim.notify_once(fault, vim.log.levels.WARN)
  end
end

function M.client(buffer)
  return vim.lsp.get_clients({ name = 'codex', bufnr = buffer })[1]
end

function M.document(buffer)
  return { uri = vim.uri_from_bufnr(buffer) }
end

--- The window's cursor as an LSP position, in the encoding that `buffer`'s client uses.
function M.position(window, buffer)
  local client = M.client(buffer)
  return vim.lsp.util.make_position_params(window, client and client.offset_encoding or 'utf-8').position
end

--- The cursor of the current source, or of a visible one when a pane has the focus.
function M.current_place()
  local windows = { vim.api.nvim_get_current_win(), vim.fn.win_getid(vim.fn.winnr('#')) }
  local window = vim.iter(vim.list_extend(windows, vim.api.nvim_tabpage_list_wins(0))):find(function(each)
    return each ~= 0 and M.client(vim.api.nvim_win_get_buf(each)) ~= nil
  end) or 0
  local buffer = vim.api.nvim_win_get_buf(window)
  return { buffer = buffer, position = M.position(window, buffer) }
end

function M.place_of(command, context)
  return { buffer = context.bufnr, position = command.arguments[1].position }
end

--- Calls `on_result` unless the request fails. Gives a function that cancels it.
function M.request(buffer, method, params, on_result)
  local client = M.client(buffer)
  if not client then
    vim.notify(M.fault() or 'codex-lsp is not running in this buffer.', vim.log.levels.WARN)
    return function() end
  end
  local wanted = true
  local _, id = client:request(method, params, function(failure, result)
    if wanted and failure then
      vim.notify(failure.message, vim.log.levels.WARN)
    elseif wanted then
      on_result(result, client)
    end
    wanted = false
  end, buffer)
  return function()
    if wanted and id and client.requests[id] then
      client:cancel_request(id)
    end
    wanted = false
  end
end

return M
