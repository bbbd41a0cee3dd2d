-- The threading closure as a tree, from roots to doors.
local pane = require('codex.pane')
local server = require('codex.server')

local M = {}

local marks = vim.api.nvim_create_namespace('codex.closure')
local groups = { root = 'CodexRoot', door = 'CodexDoor', definition = 'Function' }

--- A row for each call. A node's callees are listed only under its first row.
local function rows_of(graph)
  local rows, seen = {}, {}
  local function add(index, lead, indent)
    local node = graph.nodes[index + 1]
    local note = node.kind == 'door' and 'door' or seen[index] and 'see above' or node.chapter
    table.insert(rows, { node = node, lead = lead, note = note })
    if seen[index] then
      return
    end
    seen[index] = true
    for count, callee in ipairs(node.callees) do
      local is_last = count == #node.callees
      add(callee, indent .. (is_last and '└─ ' or '├─ '), indent .. (is_last and '   ' or '│  '))
    end
  end
  for _, start in ipairs(graph.starts) do
    add(start, '', '')
  end
  return rows
end

local function show(graph, encoding, source_window)
  local rows = rows_of(graph)
  local lines = vim.tbl_map(function(row)
    return row.lead .. row.node.name .. (type(row.note) == 'string' and '  ' .. row.note or '')
  end, rows)
  local buffer = pane.show('closure', {
    title = ('%s threads %s'):format(graph.unit, type(graph.state) == 'string' and graph.state or 'no state'),
    language = 'plaintext',
    text = #rows > 0 and table.concat(lines, '\n') or 'Nothing here reaches a door.',
    warning = graph.truncated and '(only the nearest calls)' or nil,
  })
  vim.api.nvim_buf_clear_namespace(buffer, marks, 0, -1)
  for number, row in ipairs(rows) do
    local name_end = #row.lead + #row.node.name
    for _, part in ipairs({ { 0, #row.lead, 'CodexNote' }, { #row.lead, name_end, groups[row.node.kind] },
      { name_end, #lines[number], 'CodexNote' } }) do
      vim.api.nvim_buf_set_extmark(buffer, marks, number - 1, part[1], { end_col = part[2], hl_group = part[3] })
    end
  end
  vim.keymap.set('n', '<CR>', function()
    local row = rows[vim.fn.line('.')]
    if row and vim.fn.win_gotoid(source_window) == 1 then
      vim.lsp.util.show_document(row.node.location, encoding)
    end
  end, { buffer = buffer, desc = 'Go to this definition' })
end

--- Without a position, the whole unit's.
function M.open(place)
  local window = vim.api.nvim_get_current_win()
  local params = { textDocument = server.document(place.buffer), position = place.position }
  server.request(place.buffer, 'codex/closureGraph', params, function(graph, client)
    show(graph, client.offset_encoding, window)
  end)
end

return M
