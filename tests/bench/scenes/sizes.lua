local engines = require "tests.bench.horde.engines"

return {
  title = "Fray and its peers with hordes of every size",
  run = function(bench)
    for _, engine in ipairs { engines.fray, engines.luajit, engines.box2d, engines.chipmunk } do
      local points = {}
      for _, count in ipairs { 1000, 3000, 10000, 30000, 100000 } do
        if count > engine.most then break end
        local result = engine.play(bench, count)
        bench.row(("%s, %d,000"):format(engine.name, count // 1000), { ms = result.ms, p99_ms = result.p99_ms })
        points[#points + 1] = { count = count, ms = result.ms }
      end
      table.insert(bench.chart, { name = engine.name, points = points })
    end
  end,
}
