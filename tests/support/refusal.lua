-- Gives the message of the error that a call raises, less the "file:line: " that must start it.
--
--   assert.equal('spawn: no prefab "grunt"', refusal(world.spawn, world, "grunt"))
return function(call, ...)
  local succeeded, message = pcall(function(...)
    call(...)
  end, ...)
  assert(not succeeded, "the call was not refused")
  return assert(message:match "^[^\n]-%.lua:%d+: (.*)$", "no file and line in: " .. message)
end
