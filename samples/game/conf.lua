function love.conf(settings)
  settings.version = "11.4"
  settings.window.title = "rigmill"
  settings.window.width, settings.window.height = 1280, 720
  settings.window.resizable = true
  settings.modules.audio, settings.modules.sound = false, false
end
