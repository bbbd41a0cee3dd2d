local Editor = dofile('tests/nvim/editor.lua')

local preview = Editor.pane('preview')
local scenarios = {}

local function scenario(name, run, files)
  table.insert(scenarios, { name = name, run = run, files = files })
end

local function holds(text, wanted)
  assert(text:find(wanted, 1, true), ('no %q in:\n%s'):format(wanted, text))
end

-- First, so that the others find the parser compiled.
scenario('colors, help, health and restart', function(editor)
  editor:edit('Canvas.codex')
  local function colors(text)
    editor:go_to(text)
    return editor:lua([[if vim.b.ts_highlight then vim.treesitter.get_parser():parse() end
      return table.concat(vim.treesitter.get_captures_at_cursor(), ' ')]])
  end
  editor:await(function() return colors('A row of') end, 'comment')
  holds(colors('then row'), 'keyword.conditional')
  editor:lua('vim.b.codex_status = nil')
  editor:command('Codex restart')
  editor:await(editor.status, 'emits')
  editor:command('help :Codex')
  holds(editor:line(), 'COMMANDS')
  editor:command('checkhealth codex')
  assert(not editor:await(editor.text, 'parser is loaded'):find('ERROR'))
end)

scenario('a definition leaves the closure when its callee stops poking', function(editor)
  editor:edit('Canvas.codex')
  holds(editor:hover('fill-row :'), 'fill-row → plot → poke-32')
  editor:go_to('poke-32 row')
  editor:keys('Crow + x + shade<Esc>')
  editor:await(function() return editor:hover('fill-row :') end, 'Threads', true)
end)

scenario('a half-typed definition leaves the other hovers', function(editor)
  editor:edit('Canvas.codex')
  local before = editor:hover('fill-row :')
  editor:go_to('int-mod')
  editor:keys('Cif (x +<Esc>')
  editor:await(editor.diagnostics, 'CDX')
  editor:await(editor.status, '1 error')
  assert(editor:hover('fill-row :') == before)
end)

scenario('a refusal shows inline, in the list and in the status', function(editor)
  editor:edit('Canvas.codex')
  editor:await(editor.status, 'Canvas · Mem · emits')
  editor:go_to('peek-32 row')
  editor:keys('ct)where-is [1]<Esc>')
  editor:await(editor.status, '1 refusal')
  holds(editor:await(editor.diagnostics, 'roc/'), 'address-of')
  editor:await_value([[vim.api.nvim_buf_get_extmarks(0, -1, { vim.fn.search('address-of', 'n') - 1, 0 },
    { vim.fn.search('address-of', 'n') - 1, -1 }, { details = true })]], 'DiagnosticVirtualTextWarn')
  editor:command('Codex refusals')
  editor:await(editor.line, 'where-is (blocks 2 definitions)')
end)

scenario('the Roc preview follows the cursor and edits, and maps both ways', function(editor)
  editor:edit('Canvas.codex')
  editor:go_to('fill-row (row)')
  editor:act('Show emitted Roc')
  editor:await(preview, 'fill_row! : Mem.Mem')
  editor:go_to('37')
  editor:await(preview, 'shade_at')
  editor:await(Editor.counterpart('codex://preview'), '37')
  editor:keys('cw41<Esc>')
  editor:await(preview, '41')

  editor:keys('<C-w>l')
  editor:await(editor.text, 'Chapter', true)
  assert(not editor:lua('return vim.bo.modifiable'))
  editor:go_to('256')
  editor:await(Editor.counterpart('Canvas.codex'), '<256>')

  editor:keys('<C-w>hA +<Esc>')
  holds(editor:await(preview, 'last good text'), '41')
  editor:keys('u')
  editor:await(preview, 'last good text', true)
  editor:go_to('address-of')
  editor:await(preview, 'address-of')
  editor:command('Codex roc module')
  holds(editor:await(preview, 'fill_row!'), 'shade_at')
  editor:keys('<C-w>lq')
  editor:await_value([[vim.fn.winnr('$') == 1]], 'true')
end)

scenario('opened outside any definition, the preview starts with the chapter', function(editor)
  editor:edit('Canvas.codex')
  editor:command('Codex roc')
  editor:await(preview, 'main!')
  editor:go_to('shade-at (x)')
  editor:await(preview, 'main!', true)
end)

scenario('the round trip shows as Codex and as a diff', function(editor)
  editor:edit('Canvas.codex')
  editor:go_to('shade-at (x)')
  editor:act('Show round-tripped Codex')
  editor:await(preview, 'shade-at : Integer -> Integer')
  editor:go_to('37')
  editor:await(Editor.counterpart('codex://preview'), '<37>')
  editor:go_to('alloc-bytes')
  editor:await(preview, 'alloc-bytes')
  editor:keys('<C-w>l')
  editor:await(editor.text, 'Chapter', true)
  editor:command('Codex diff')
  editor:await(preview, '\n-  opening')
end)

scenario('rename and a quick fix leave code that checks', function(editor)
  editor:edit('Canvas.codex')
  editor:go_to('plot :')
  editor:keys('grn')
  editor:await(function() return vim.rpcrequest(editor.channel, 'nvim_get_mode').mode end, 'c')
  editor:keys('<C-u>put-pixel<CR>')
  editor:await(editor.text, 'let done = put-pixel row')
  editor:go_to('[Console] ')
  editor:keys('df ')
  editor:await(editor.diagnostics, 'CDX2031')
  editor:lua('vim.diagnostic.jump({ count = 1, severity = vim.diagnostic.severity.ERROR })')
  editor:act('Console')
  editor:await(editor.text, 'opening : [Console] Nothing')
  editor:await(editor.status, 'emits')
end)

scenario('the closure is a tree that leads to the source', function(editor)
  editor:edit('Canvas.codex')
  editor:command('Codex closure')
  holds(editor:await(Editor.pane('closure'), '─ poke-32  door'), 'Canvas threads Mem')
  editor:keys('<C-w>l')
  editor:await(editor.text, 'Chapter', true)
  editor:go_to('plot')
  editor:keys('<CR>')
  editor:await(editor.line, 'plot : Integer')
  editor:command('Codex threading')
  editor:await(Editor.pane('threading'), 'poke-32')
end)

scenario('lenses, hints and a run in all lanes', function(editor)
  editor:edit('Canvas.codex')
  editor:await_value('vim.lsp.inlay_hint.get({ bufnr = 0 })', '[Console')
  editor:await_value('vim.lsp.codelens.get(vim.lsp.codelens.enable and { bufnr = 0 } or 0)', 'Threads Mem')
  editor:go_to('plot :')
  editor:lua('vim.lsp.codelens.run()')
  editor:await(Editor.pane('closure'), 'poke-32')
  editor:command('Codex verify')
  editor:await(Editor.pane('lanes'), 'pixel 3 is 111 │ pixel 3 is 111')
end)

scenario('a built-in chapter opens read-only', function(editor)
  editor:edit('Uses.codex')
  editor:go_to('Just')
  editor:keys('<C-]>')
  editor:await(editor.text, 'Chapter: Maybe')
  holds(editor:line(), 'Just')
  assert(not editor:lua('return vim.bo.modifiable'))
end, { ['Uses.codex'] = 'Chapter: Uses\n  cites Foreword chapter Maybe\n\n  one : Maybe Integer = Just 1' })

scenario("the user's words stay text in a pane", function(editor)
  editor:edit('Odd.codex')
  editor:command('Codex closure')
  editor:await(Editor.pane('closure'), '%{1+1} threads Mem')
  editor:go_to('opening')
  editor:command('Codex roc')
  editor:await(preview, 'vim: set tabstop=3:')
  assert(editor:lua([[return vim.bo[vim.fn.bufnr('codex://preview')].tabstop]]) == 4)
end, {
  -- The blank lines keep the source's own last lines clear of the modeline.
  ['Odd.codex'] = 'Chapter: %{1+1}\n\n\n\n\n vim: set tabstop=3:\n  opening : Integer = peek-32 8 0'
    .. ('\n'):rep(6),
})

scenario('the source map holds after wide letters, CRLF and brackets in the path', function(editor)
  editor:edit('Wide (1).codex')
  editor:go_to('777')
  editor:command('Codex roc')
  editor:await(Editor.counterpart('codex://preview'), '<777>')
  editor:keys('cw778<Esc>')
  editor:await(Editor.counterpart('codex://preview'), '<778>')
end, { ['Wide (1).codex'] = 'Chapter: Wide\r\n\r\n  opening : Integer = text-length "éàü" + 777\r' })

local CELLS = 'Chapter: Cells\n\n  first-cell : Integer = peek-32 8 0'
local PROGRAM = {
  ['Cells.codex'] = CELLS,
  ['Ports.codex'] = 'Chapter: Ports\n  cites Here chapter Cells\n\n'
    .. '  opening : [Device.Port] Integer = port-in-byte first-cell',
  ['quires.tsv'] = 'Here\t.',
}

scenario('a chapter is seen in the program that is picked', function(editor)
  editor:edit('Cells.codex')
  editor:await(editor.status, 'Cells · Mem')
  editor:lua([[_G.choice = 'Ports.codex']])
  editor:command('Codex program')
  editor:await(editor.status, 'Ports · Machine')
  holds(editor:hover('first-cell'), 'Machine in Ports')
  editor:await_value('vim.api.nvim_eval_statusline(vim.wo.statusline, {}).str', 'Ports · Machine · emits')
end, PROGRAM)

scenario('a change on disk shows, though Neovim watches no file', function(editor)
  editor:edit('Ports.codex')
  editor:await(editor.status, 'emits')
  editor:write('Cells.codex', (CELLS:gsub('first', 'second')))
  editor:await(editor.diagnostics, 'first-cell')
  editor:write('Cells.codex', CELLS)
  editor:await(editor.diagnostics, 'first-cell', true)
end, PROGRAM)

scenario('closing the pane stops a run, and nothing cancelled is shown', function(editor)
  editor:edit('Spin.codex')
  editor:command('Codex verify')
  editor:await(Editor.pane('lanes'), 'Running')
  editor:keys('<C-w>lq')
  editor:await_value('next(vim.lsp.get_clients()[1].requests) == nil', 'true')
  assert(Editor.pane('lanes')(editor) == vim.NIL)
  editor:go_to('spin (n + 1)')
  editor:command('Codex roc')
  editor:keys('A' .. (' + 1'):rep(20) .. ' + 99<Esc>')
  editor:await(preview, '99')
  assert(editor:notices() == '', editor:notices())
end, {
  ['Spin.codex'] = 'Chapter: Spin\n\n  spin : Integer -> Integer\n  spin (n) = spin (n + 1)\n\n'
    .. '  opening : Integer = spin 0',
})

scenario('a missing server is named', function(editor)
  editor:lua([[vim.lsp.config('codex', { cmd = { '/nowhere/codex-lsp' } })]])
  editor:command('edit Canvas.codex')
  editor:await(editor.notices, 'Cannot run /nowhere/codex-lsp')
end)

local failures = 0
for _, each in ipairs(scenarios) do
  if each.name:find(arg[1] or '', 1, true) then
    local editor = Editor.open(each.files)
    local passed, failure = pcall(each.run, editor)
    local was_quiet, shown = pcall(editor.close, editor)
    io.write(passed and was_quiet and 'ok   ' or 'FAIL ', each.name, '\n')
    io.write(failure and failure .. '\n' or '', shown and shown .. '\n' or '')
    failures = failures + (passed and was_quiet and 0 or 1)
  end
end
os.exit(failures)
