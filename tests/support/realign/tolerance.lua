-- How far a clip may be from where its artist put it, in pixels, by the character's height.
return function(height)
  return { side = math.max(0.04 * height, 1), ground = math.max(0.015 * height, 1), scale = 0.015 }
end
