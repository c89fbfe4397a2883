-- A clip of whole poses. Each of its beats is { seconds for which it holds, pose }, and may have
-- `eyes`, a look, and `event`. Its other fields are those of any clip.
return function(beats)
  local clip = { ease = "step", duration = 0, poses = {}, events = {}, slots = beats.slots or {} }
  local eyes, has_eyes = {}, false
  for index, beat in ipairs(beats) do
    clip.poses[index] = { clip.duration, beat[2] }
    eyes[index], has_eyes = { clip.duration, beat.eyes or "default" }, has_eyes or beat.eyes
    clip.events[#clip.events + 1] = beat.event and { clip.duration, beat.event }
    clip.duration = clip.duration + beat[1]
  end
  clip.loop, clip.bones = beats.loop, beats.bones
  clip.slots.eyes = has_eyes and { look = eyes } or nil
  return clip
end
