-- The Roc or round-trip pane, which follows edits and the cursor.
local pane = require('codex.pane')
local server = require('codex.server')

local M = {}

local marks = vim.api.nvim_create_namespace('codex.counterpart')

-- While the pane is open: the `place` and `options` asked for, and the answer's `mappings`, `subject` and
-- `buffer`.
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
    local is_inner = not best or holds(best[side], range.start) and holds(best[side], range['end'])
    if is_inner and holds(range, position) then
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
  local line = from[1] + 1
  if window == -1 or line > vim.api.nvim_buf_line_count(buffer) then
    return
  end
  -- The source's cursor is the user's, so it moves only when the mark would be out of sight.
  if not in_pane or line < vim.fn.line('w0', window) or line > vim.fn.line('w$', window) then
    vim.api.nvim_win_set_cursor(window, { line, from[2] })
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

local function show(answer, client)
  if not answer then
    -- The mappings may be of another file, or of older text.
    view.mappings = {}
    if not pane.window('preview') then
      vim.notify('This file has no chapter to show.', vim.log.levels.WARN)
      close()
    end
    return
  end
  view.mappings, view.encoding = answer.mappings, client.offset_encoding
  view.subject = type(answer.subject) == 'table' and answer.subject or nil
  view.buffer = pane.show('preview', {
    title = answer.title,
    language = answer.languageId,
    text = answer.text,
    warning = answer.stale and '(last good text: the code has errors)' or nil,
  })
  mark_counterpart()
end

local function refresh(scope)
  view.cancel()
  view.subject = nil
  local params = { textDocument = server.document(view.place.buffer), position = view.place.position }
  params = vim.tbl_extend('keep', params, { scope = scope }, view.options)
  view.cancel = server.request(view.place.buffer, 'codex/preview', params, function(answer, client)
    -- Opened outside any definition, the pane starts with the whole chapter.
    if not answer and not scope and not pane.window('preview') then
      return refresh('module')
    end
    show(answer, client)
    if scope and view then
      view.subject = nil
    end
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
  if not moved_file and view.subject and holds(view.subject, view.place.position) then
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
  local moves = { 'CursorMoved', 'CursorMovedI', 'WinEnter' }
  vim.api.nvim_create_autocmd(moves, { group = group, callback = follow })
  vim.api.nvim_create_autocmd('BufWipeout', { group = group, pattern = 'codex://preview', callback = close })
  refresh()
end

function M.on_checked(buffer)
  if view and view.place.buffer == buffer then
    refresh()
  end
end

return M
