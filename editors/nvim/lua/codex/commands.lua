-- The command :Codex.
local server = require('codex.server')

local M = {}

local pages = {
  ['codex.explainThreading'] = { pane = 'threading', title = 'Threading' },
  ['codex.verify'] = { pane = 'lanes', title = 'All lanes', meanwhile = 'Running. Close this pane to stop.' },
}

function M.show_page(command, place)
  local pane, page = require('codex.pane'), pages[command]
  local argument = { uri = vim.uri_from_bufnr(place.buffer), position = place.position }
  local cancel = server.request(place.buffer, 'workspace/executeCommand',
    { command = command, arguments = { argument } }, function(answer)
      pane.show(page.pane, { title = page.title, language = answer.languageId, text = answer.text })
    end)
  if page.meanwhile and server.client(place.buffer) then
    local buffer = pane.show(page.pane, { title = page.title, language = 'plaintext', text = page.meanwhile })
    vim.api.nvim_create_autocmd('BufWipeout', { buffer = buffer, once = true, callback = cancel })
  end
end

local function preview(options)
  return {
    word = 'module',
    run = function(place, scope)
      require('codex.preview').open(place, vim.tbl_extend('keep', options, { scope = scope }))
    end,
  }
end

local function page(command)
  return { run = function(place) M.show_page(command, place) end }
end

local function restart()
  local stopping = vim.lsp.get_clients({ name = 'codex' })
  for _, client in ipairs(stopping) do
    client:stop(true)
  end
  vim.wait(5000, function() return #vim.lsp.get_clients({ name = 'codex' }) == 0 end)
  server.warn_if_missing()
  vim.cmd.doautoall('nvim.lsp.enable FileType')
end

-- Each takes at most its `word` as an argument.
local subcommands = {
  roc = preview({ kind = 'roc' }),
  roundtrip = preview({ kind = 'roundTrip' }),
  diff = preview({ kind = 'roundTrip', diff = true }),
  threading = page('codex.explainThreading'),
  verify = page('codex.verify'),
  closure = {
    word = 'here',
    run = function(place, here)
      require('codex.closure').open({ buffer = place.buffer, position = here and place.position })
    end,
  },
  refusals = { run = function(place) require('codex.unit').list_refusals(place.buffer) end },
  program = { run = function(place) require('codex.unit').pick_program(place.buffer) end },
  restart = { run = restart },
}

function M.run(words)
  local subcommand = subcommands[words[1]]
  if not subcommand or #words > 2 or (words[2] and words[2] ~= subcommand.word) then
    return vim.notify(('There is no :Codex %s. See :help :Codex.'):format(table.concat(words, ' ')),
      vim.log.levels.ERROR)
  end
  subcommand.run(server.current_place(), words[2])
end

function M.complete(lead, line)
  local chosen = subcommands[line:match('Codex%s+(%a+)%s')]
  local words = chosen and { chosen.word } or vim.tbl_keys(subcommands)
  table.sort(words)
  return vim.tbl_filter(function(word) return vim.startswith(word, lead) end, words)
end

return M
