local wild = require "tests.corpus.wild.builds"

local LEAST_RIGHT, MOST_SILENT = 0.85, 0.02

describe("character folders of public games, built with no options", function()
  local clones = os.getenv "CLONES"
  if not clones or clones == "" then
    return pending "needs a folder of clones: make corpus CLONES=path"
  end

  local results, counts, totals = {}, nil, nil

  local function describe_all(classes)
    local lines = {}
    for _, result in ipairs(results) do
      lines[#lines + 1] = classes[result.class] and wild.describe(result) or nil
    end
    return table.concat(lines, "\n")
  end

  setup(function()
    for _, file in ipairs(wild.worked_files()) do
      for _, truth in ipairs(wild.truths(file)) do
        table.insert(results, wild.score(truth, clones))
      end
    end
    counts, totals = wild.totals(results)
    print("\n" .. totals)
  end)

  it("are right in at least 85 of 100 cases", function()
    local right = counts[wild.QUIET] + counts[wild.NOISY]
    local why = describe_all { [wild.WARNED] = true, [wild.SILENT] = true }
    assert(right >= LEAST_RIGHT * #results, why .. "\n" .. totals)
  end)

  it("are wrong in silence in at most 2 of 100", function()
    local why = describe_all { [wild.SILENT] = true }
    assert(counts[wild.SILENT] <= MOST_SILENT * #results, why .. "\n" .. totals)
  end)
end)
