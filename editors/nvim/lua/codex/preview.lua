-- The Roc or round-trip pane, which follows edits and the cursor.
local pane = require('codex.pane')
local server = require('codex.server')

local M = {}

local marks = vim.api.nvim_create_namespace('codex.counterpart')

-- While the pane is open: the place and options asked for, and the `mappings` and `buffer` of the answer.
local view

local function holds(range, position)
  local function at_most(a, b)
    return a.line < b.line or (a.line == b.line and a.character <= b.character)
  end
  return at_most(range.start, position) and at_most(position, range['end'])
end

--- The innermost mapping whose `side` holds the position.
local function mapping_at(side, position)
  local best
  for _, mapping in ipairs(view.mappings) do
    local range = mapping[side]
    if holds(range, position) and (not best or holds(best[side], range.start) and holds(best[side], range['end'])) then
      best = mapping
    end
  end
  return best
end

local function byte_position(buffer, position)
  local line = vim.api.nvim_buf_get_lines(buffer, position.line, position.line + 1, false)[1] or ''
  return { position.line, vim.str_byteindex(line, view.encoding, position.character, false) }
end

local function clear_marks()
  for _, buffer in ipairs({ view.place.buffer, view.buffer }) do
    if vim.api.nvim_buf_is_valid(buffer) then
      vim.api.nvim_buf_clear_namespace(buffer, marks, 0, -1)
    end
  end
end

--- Marks the counterpart of the cursor, and brings it into view.
local function mark_counterpart()
  clear_marks()
  local in_pane = vim.api.nvim_get_current_buf() == view.buffer
  local position = in_pane and server.position(0, view.place.buffer) or view.place.position
  local mapping = mapping_at(in_pane and 'preview' or 'source', position)
  local buffer = in_pane and view.place.buffer or view.buffer
  if not mapping or not vim.api.nvim_buf_is_loaded(buffer) then
    return
  end
  local range = mapping[in_pane and 'source' or 'preview']
  local from, to = byte_position(buffer, range.start), byte_position(buffer, range['end'])
  vim.api.nvim_buf_set_extmark(buffer, marks, from[1], from[2],
    { end_row = to[1], end_col = to[2], hl_group = 'CodexCounterpart', strict = false })
  local window = vim.fn.bufwinid(buffer)
  if window ~= -1 and from[1] < vim.api.nvim_buf_line_count(buffer) then
    vim.api.nvim_win_set_cursor(window, { from[1] + 1, from[2] })
  end
end

local function close()
  if view then
    view.cancel()
    clear_marks()
    view = nil
  end
  vim.api.nvim_create_augroup('codex.preview', {})
end

local function refresh()
  view.cancel()
  local params = { textDocument = server.document(view.place.buffer), position = view.place.position }
  view.cancel = server.request(view.place.buffer, 'codex/preview', vim.tbl_extend('keep', params, view.options),
    function(answer, client)
      if not answer then
        if not pane.window('preview') then
          vim.notify('The cursor is not in a definition.', vim.log.levels.WARN)
          close()
        end
        return
      end
      view.mappings, view.encoding = answer.mappings, client.offset_encoding
      view.buffer = pane.show('preview', {
        title = answer.title,
        language = answer.languageId,
        text = answer.text,
        warning = answer.stale and '(last good text: the code has errors)' or nil,
      })
      mark_counterpart()
    end)
end

local function follow(event)
  if event.buf == view.buffer then
    return mark_counterpart()
  end
  if not server.client(event.buf) then
    return
  end
  clear_marks()
  local moved_file = event.buf ~= view.place.buffer
  view.place = { buffer = event.buf, position = server.position(0, event.buf) }
  -- A module's text does not depend on the cursor.
  if view.options.scope == 'module' and not moved_file and view.buffer then
    mark_counterpart()
  else
    refresh()
  end
end

--- `options` are those of the request `codex/preview`.
function M.open(place, options)
  close()
  view = { place = place, options = options, mappings = {}, cancel = function() end }
  local group = vim.api.nvim_create_augroup('codex.preview', {})
  vim.api.nvim_create_autocmd({ 'CursorMoved', 'CursorMovedI', 'WinEnter' }, { group = group, callback = follow })
  vim.api.nvim_create_autocmd('BufWipeout', { group = group, pattern = 'codex://preview', callback = close })
  refresh()
end

function M.on_checked(buffer)
  if view and view.place.buffer == buffer then
    refresh()
  end
end

return M
