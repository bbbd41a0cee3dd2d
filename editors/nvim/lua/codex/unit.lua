-- What concerns a whole unit: its status, its refusals, and the program that a chapter is seen in.
local server = require('codex.server')

local M = {}

local function counted(count, noun)
  return ('%d %s%s'):format(count, noun, count == 1 and '' or 's')
end

local function describe(status)
  local verdict = status.emits and 'emits'
    or status.errors > 0 and counted(status.errors, 'error')
    or counted(status.blocking, 'refusal')
  local state = type(status.state) == 'string' and status.state or 'no state'
  return table.concat({ status.unit, state, verdict }, ' · ')
end

function M.on_status(status)
  local buffer = vim.uri_to_bufnr(status.uri)
  vim.b[buffer].codex_status = describe(status)
  vim.cmd.redrawstatus({ bang = true })
  if not vim.lsp.codelens.enable then
    vim.lsp.codelens.refresh({ bufnr = buffer })
  end
  require('codex.preview').on_checked(buffer)
end

--- Shows the status, unless the user has a status line of their own.
function M.offer_statusline()
  local default = vim.api.nvim_get_option_info2('statusline', {}).default
  if vim.go.statusline == default then
    local usual = default == '' and '%<%f %h%w%m%r%=%-14.(%l,%c%V%) %P' or default
    local left, right = usual:match('(.-%%=)(.*)')
    vim.opt_local.statusline = left .. "%{get(b:, 'codex_status', '')}   " .. right
  end
end

function M.list_refusals(buffer)
  local params = { textDocument = server.document(buffer) }
  server.request(buffer, 'codex/refusals', params, function(refusals, client)
    if #refusals == 0 then
      return vim.notify('Nothing in this unit is refused.')
    end
    local items = vim.tbl_map(function(refusal)
      local item = vim.lsp.util.locations_to_items({ refusal.location }, client.offset_encoding)[1]
      local weight = refusal.blocks and 'blocks ' .. counted(refusal.blocked, 'definition') or 'unreached'
      item.text = ('%s (%s): %s'):format(refusal.definition, weight, refusal.message)
      item.type = refusal.blocks and 'W' or 'N'
      return item
    end, refusals)
    vim.fn.setqflist({}, ' ', { title = 'Roc refusals', items = items })
    vim.cmd('botright copen ' .. math.min(#items, 10))
  end)
end

function M.pick_program(buffer)
  local document = server.document(buffer)
  server.request(buffer, 'codex/programs', { textDocument = document }, function(programs)
    table.insert(programs, { name = 'Choose automatically', uri = vim.NIL })
    vim.ui.select(programs, {
      prompt = 'See this chapter in',
      format_item = function(program)
        return program.name .. (program.current and ' (current)' or '')
      end,
    }, function(program)
      if program then
        local params = { textDocument = document, program = program.uri }
        server.request(buffer, 'codex/pickProgram', params, function() end)
      end
    end)
  end)
end

return M
