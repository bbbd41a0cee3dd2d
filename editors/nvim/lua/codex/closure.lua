-- The threading closure as a tree, from roots to doors.
local pane = require('codex.pane')
local server = require('codex.server')

local M = {}

local marks = vim.api.nvim_create_namespace('codex.closure')
local groups = { root = 'CodexRoot', door = 'CodexDoor', definition = 'Function' }

local function rows_of(graph)
  return vim.tbl_map(function(row)
    local node = graph.nodes[row.node + 1]
    local note = node.kind == 'door' and 'door' or node.chapter
    return { node = node, lead = row.lead, note = row.cut and '…' or note }
  end, graph.tree)
end

local function show(graph, encoding, source_window)
  local rows = rows_of(graph)
  local lines = vim.tbl_map(function(row)
    return row.lead .. row.node.name .. '  ' .. row.note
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
    local function paint(from, to, group)
      vim.api.nvim_buf_set_extmark(buffer, marks, number - 1, from, { end_col = to, hl_group = group })
    end
    paint(0, #row.lead, 'CodexNote')
    paint(#row.lead, name_end, groups[row.node.kind])
    paint(name_end, #lines[number], 'CodexNote')
    if row.node.onChain then
      paint(#row.lead, name_end, 'CodexChain')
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
  local window = vim.fn.bufwinid(place.buffer)
  local params = { textDocument = server.document(place.buffer), position = place.position }
  server.request(place.buffer, 'codex/closureGraph', params, function(graph, client)
    show(graph, client.offset_encoding, window)
  end)
end

return M
