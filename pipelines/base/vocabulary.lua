-- What the name of a clip, a file or a bone says. Every word that rigmill knows in the name of a
-- clip or a file is in one of the tables here.
local vocabulary = {}

---@alias base.Trait
---| "action" something that characters do, or a view of one; so a clip, and not a character's name
---| "once" it is done once
---| "ends" it is done once if it is keyed on bones, though drawn frames of it often loop
---| "brief" games mostly play it once, though its frames may well go round
---| "looping" it goes on for as long as the game wants
---| "lasting" games mostly hold or repeat it, though it may be drawn as done once
---| "repeats" the name says outright that it loops
---| "idle"
---| "gait" the feet take turns, so it has a stride
---| "running"
---| "upright" the figure is at its full height
---| "bent" it is not, whatever else the name says: "crouch_walk"
---| "airborne" the feet are off the ground
---| "passing" it leads from one state to another: "run_start", "idle_to_run"
---| "direction" a way to face, or a view
---| "initial" a letter or two that may stand for a direction
---| "slip" it is a known word, misspelt
---| "manner" how, or with what, an action is done: "double_jump", "sword_idle"
---| "being" a kind of character
---| "thing" what a character has or makes, but is not
---| "limb" a part of a body
---| "filler" what exporters call a file or a folder when nobody names it
---| "plain" the character as it is, doing nothing in particular
---| "copy" a picture of other art
---| "emblem" a picture that stands for the character, and is no pose of it
---| "scenery" a part of a level or a menu, which lies among characters in a game's folder
---| "trial" a picture that was only made to try something
---| "advert" a picture that shows the game or the art off
---| "backup" a version that was put by, if there is another
---| "discarded" it was, even if there is none
---| "map" a companion that tells a shader about another image
---| "normals" that companion, if it holds directions
---| "colours" the image that such companions belong to

---Each row gives words, and traits that all of them have; a word may be in several rows. An action
---is also known by its -ing, -ed and -s. After English come Spanish, Portuguese, French, Italian,
---German, Dutch, Polish, Czech, Turkish, Indonesian, Vietnamese, Russian, Chinese, Japanese and
---Korean, the last four also in Latin letters.
local MEANINGS = {
  { "idle stand iddle stance", "action looping idle upright" },
  {
    "quieto quieta parado parada reposo repos attente immobile fermo stehen staan stoi bekleme "
      .. "diam покой стоит стойка 待机 待機 站立 대기",
    "action looping idle upright",
  },
  {
    "stay neutral inactivo ocioso descanso estatico statique steht stehend stanie berdiri stoit "
      .. "pokoy стоять daiji zhanli taiki",
    "action looping idle upright",
  },
  { "breathe breath rest wait esperar espera respirar respirando", "action looping idle" },
  { "walk", "action looping gait upright" },
  {
    "andar andando anda caminar caminando camina caminata caminhar caminhando passos pasos marche "
      .. "marcher camminata cammina gehen laufen lopen chod chodzenie yurume jalan ходьба шаг идет "
      .. "走 行走 走路 歩き 歩く 歩行 걷기",
    "action looping gait upright",
  },
  {
    "caminhada camminare geht idzie chuze yürüme yuru berjalan ходить идти hodba khodba zoulu "
      .. "xingzou aruki",
    "action looping gait upright",
  },
  { "stair stairs upstairs downstairs", "action looping upright" },
  { "run sprint jog gallop trot", "action looping gait running" },
  {
    "correr corre correndo corriendo corrida courir course corsa rennen bieg kosma lari chay бег "
      .. "跑 奔跑 跑步 走り 走る 달리기",
    "action looping gait running",
  },
  {
    "carrera correre lauf rennt bieganie koşma berlari бежать paobu benpao hashiri",
    "action looping gait running",
  },
  { "dash", "action running" },
  { "strafe march", "action looping gait" },
  { "sneak", "action looping gait bent" },
  { "move spin chase patrol wander roam flee dance", "action looping" },
  { "bailar mover movendo moviendo movimiento 移动 移動 이동", "action looping" },
  { "movimento deplacement déplacement dichuyen движение yidong", "action looping" },
  {
    "crawl push pull sleep dormir dormindo durmiendo dormido empujar empurrar",
    "action looping bent",
  },
  { "climb swim fly flight flap glide hover float", "action looping airborne" },
  {
    "escalar escalando nadar nadando volar volando voar voando voo vuelo "
      .. "trepar vuela nager grimper fliegen klettern полет 飞 飞行 飛行",
    "action looping airborne",
  },
  { "jump", "action once airborne" },
  {
    "salto saltar saltando pulo pular pulando saut sauter sprung springen skok ziplama lompat nhay "
      .. "прыжок 跳 跳跃 ジャンプ 점프",
    "action once airborne",
  },
  {
    "salta pula saute springt skakanie zıplama zipla loncat pryzhok prizhok tiaoyue",
    "action once airborne",
  },
  {
    "fall caer caida caída cayendo cair caindo queda chute tomber caduta upadek падение 落下",
    "action ends airborne",
  },
  { "hang leap flip hop dive", "action airborne" },
  { "air aerial airborne midair ladder wall ledge", "airborne" },
  { "attack dead death die dying hit hurt shoot throw", "action once bent" },
  { "atk atack attak slash stab thrust melee bite damage dmg knockback", "action once bent" },
  {
    "ataque atacar atacando attaque attacco angriff aanval atak saldiri serang disparo disparar "
      .. "atirar golpe dano herido muerte muerto morir morte morto morrer morrendo mort tod "
      .. "sterben smierc olum mati атака удар урон смерть 攻击 攻撃 受伤 死亡 공격 사망",
    "action once bent",
  },
  { "strike smash slam swipe stomp uppercut lunge faint flinch", "action once bent" },
  { "defeat ko knockout knockdown kill destroy injure wound pain ouch hitted", "action once bent" },
  {
    "atingido machucado ferido derrotado derrota muriendo muere morreu ataca golpeado golpear "
      .. "disparando atirando soco patada blesse degat mourir morire colpito getroffen verletzt "
      .. "obrazenia hasar chet 受击 被击 死 ダメージ 피격",
    "action once bent",
  },
  {
    "died dies jab headbutt pounce stagger squash squish crush splat drown daño herida tiro atira "
      .. "morre meurt degats dégâts tirer angreifen schlag schuss schiessen stirbt strzal śmierć "
      .. "utok smrt saldırı ölüm tancong выстрел ataka udar smert gongji shoushang siwang kougeki",
    "action once bent",
  },
  {
    "roar evade recover recoil equip unequip sheathe unsheathe windup anticipation hatch "
      .. "spit esquivar lanzar",
    "action brief",
  },
  {
    "craft gather build dizzy cry laugh pray meditate ride drive surf skate dazed",
    "action lasting",
  },
  { "talk cheer happy hold hang stun celebrate victory cook", "lasting" },
  { "skid squat", "action bent" },
  { "blink look", "action" },
  { "ground knock grab use item items draw open close enter exit rise hide upstrike", "brief" },
  { "ability ultimate magic finisher launcher counter dissolve", "brief" },
  { "đứng", "action looping idle upright" },
  { "đi chạy", "action looping gait" },
  { "đánh chết nhảy", "action once bent" },
  {
    "swing lift shot combo skill spell special heal interact transform morph vanish",
    "action brief",
  },
  { "kick land punch spawn appear disappear explode getup standup wakeup", "action once" },
  { "respawn despawn desappear revive wake awake emerge", "action once" },
  { "fire", "ends" },
  { "crouch duck sit kneel lie lying slide roll carry", "action bent" },
  { "agachar agachado accroupi", "action bent" },
  { "prone to", "bent" },
  { "aim block cast charge cheer dodge fight happy hold grab pickup talk turn", "action" },
  { "drink eat dig chop defend parry reload spellcast stun taunt teleport celebrate", "action" },
  { "roll dodge dash turn cast spellcast pickup reload parry teleport summon", "brief" },
  { "agachando defender defesa defensa bloquear deslizar rodar", "action" },
  { "victory wave win back front side", "action" },
  { "loop looping cycle", "looping repeats" },
  { "to start stop end begin intro outro transition", "passing" },
  { "side top bottom lado lateral horizontal vertical diagonal", "direction" },
  { "l r u d", "initial" },
  {
    "air wall ladder ledge double high low heavy light fast slow special super take get no with "
      .. "without armed unarmed weapon sword gun pistol rifle bow axe spear staff shield combat "
      .. "movement normal basic knife dagger handgun shotgun crossbow katana whip mace hammer "
      .. "pickaxe wand torch flashlight",
    "manner",
  },
  {
    "player hero enemy boss npc monster mob character man woman boy girl male female king queen "
      .. "princess knight warrior soldier guard archer mage wizard witch rogue thief ninja samurai "
      .. "pirate spy priest villager robot alien zombie skeleton ghost goblin orc troll ogre golem "
      .. "demon dragon slime mushroom bat rat cat dog wolf fox bear pig frog bird bee spider snake "
      .. "crab fish chicken cow sheep rabbit bunny jugador jogador joueur enemigo inimigo ennemi",
    "being",
  },
  {
    "adventurer hunter huntress bandit assassin paladin viking barbarian monk cleric necromancer "
      .. "sorcerer farmer merchant chef cop police dwarf elf fairy vampire mummy werewolf kobold "
      .. "minotaur gargoyle imp devil phantom wraith reaper cyborg drone blob worm snail mouse ant "
      .. "beetle wasp scorpion ladybug dragonfly butterfly firefly turtle lizard dino shark "
      .. "octopus eagle crow owl penguin boar horse deer goat monkey fly duck personaje personagem "
      .. "personnage perso heroi heroe monstro monstruo monstre spieler gegner gracz",
    "being",
  },
  { "anim animation animations art export exports frame frames gif image images img", "filler" },
  { "ase aseprite png pngs sequence sequences sprite sprites strip tile untitled", "filler" },
  { "anims assets gfx graphics textures gifs strips sheets spritesheets", "filler" },
  { "individual separate poses part layer slice pixil ezgif", "filler" },
  { "sheet spritesheet", "filler copy" },
  {
    "bullet projectile missile arrow fireball gun weapon sword particle effect fx dust smoke "
      .. "shadow light ship heart coin button cursor background",
    "thing",
  },
  {
    "bomb grenade rocket laser kunai shuriken explosion impact spark sparks trail blood vfx "
      .. "effects particles marker hitbox bubble door chest key gem potion flag platform block "
      .. "grass lava tree cloud bg menu title powerup levelup",
    "thing",
  },
  { "limb limbs head body torso arm arms leg legs hand hands foot feet wing tail", "thing limb" },
  { "parts bodyparts gibs", "thing limb" },
  {
    "background backgrounds parallax tiles tileset tilesets tilemap terrain button buttons btn "
      .. "font fonts cursor healthbar",
    "scenery",
  },
  { "test teste temp tmp wip placeholder prueba", "trial" },
  { "base default main full still static", "plain" },
  { "preview thumbnail screenshot atlas copy all combined showcase mockup", "copy" },
  {
    "icon icons portrait portraits avatar faceset mugshot logo banner badge palette thumb "
      .. "hud ui",
    "emblem",
  },
  { "cover poster promo splash preview thumbnail screenshot showcase mockup", "advert" },
  { "old orig original tmp copy copia copie kopie", "backup" },
  { "backup backups bak bkp unused", "backup discarded" },
  { "n nm nrm norm normal normals normalmap normalmaps", "map normals" },
  { "e emission emissive emit glow s spec specular gloss roughness metallic", "map" },
  { "ao occlusion height heightmap depth bump mask masks map maps shadow shadows", "map" },
  { "albedo diffuse color colour colored coloured basecolor rgb", "colours" },
}

---Each direction is { to the right, ahead }. On a screen, a character that shows its front walks
---down.
local DIRECTIONS = {
  {
    "left izquierda izquierdo izq esquerda esquerdo esq gauche sinistra links lewo vlevo kiri trai "
      .. "влево лево 左",
    body = { -1, 0 },
    screen = { -1, 0 },
  },
  {
    "right derecha derecho der direita direito dir droite droit destra rechts prawo vpravo kanan "
      .. "phai вправо право 右",
    body = { 1, 0 },
    screen = { 1, 0 },
  },
  { "front frente frontal devant vorne depan", body = { 0, 1 }, screen = { 0, -1 } },
  { "back espalda costas atras derriere hinten belakang", body = { 0, -1 }, screen = { 0, 1 } },
  { "forward forwards fwd", body = { 0, 1 } },
  { "backward backwards bwd backpedal", body = { 0, -1 } },
  { "fl", body = { -1, 1 } },
  { "fr", body = { 1, 1 } },
  { "bl", body = { -1, -1 } },
  { "br", body = { 1, -1 } },
  {
    "up north n arriba norte cima haut oben hoch gora yukari atas вверх 上",
    screen = { 0, 1 },
  },
  {
    "down south s abajo baixo bas unten runter asagi bawah xuong вниз 下",
    screen = { 0, -1 },
  },
  { "west w", screen = { -1, 0 } },
  { "east e", screen = { 1, 0 } },
  { "ne northeast", screen = { 1, 1 } },
  { "nw northwest", screen = { -1, 1 } },
  { "se southeast", screen = { 1, -1 } },
  { "sw southwest", screen = { -1, -1 } },
}

---People join these to another word with nothing between: "runleft", "LEFTFOOT".
local SIDES_BEFORE = { "left", "right" }
local SIDES_AFTER = { "left", "right", "front", "back", "up", "down", "左", "右", "上", "下" }

---Words that no common word ends in, so that "skeletonidle" comes apart and "troll" does not.
local JOINED_LAST = "idle walking walk running run attack jumping jump death dead dying hurt hit "
  .. "stand shoot climb swim crouch dash move fall slash slide kick punch damage standing moving "
  .. "attacking shooting climbing falling flying sheet sprite 待机 待機 行走 攻击 攻撃 死亡"

---Of those, the ones that no common word begins with, unless it is "walker" or the like.
local JOINED_FIRST = { idle = true, walk = true, attack = true, jump = true }

---Shorter leftovers are more often a part of the word: "undead".
local SHORTEST_JOINED = 3

---These are known with one slip of the hand too. A shorter slip is too often a word of its own.
local OFTEN_MISSPELT = "idle walk jump hurt attack death climb damage"
local SHORTEST_SLIP = 5

local traits, directions = {}, {}

local function set_of(text, others)
  local set = {}
  for trait in pairs(others or {}) do
    set[trait] = true
  end
  for trait in text:gmatch "%S+" do
    set[trait] = true
  end
  return set
end

local function learn(words, learnt)
  local shared = set_of(learnt)
  for word in words:gmatch "%S+" do
    traits[word] = traits[word] and set_of(learnt, traits[word]) or shared
  end
end

for _, row in ipairs(MEANINGS) do
  learn(row[1], row[2])
end
for _, row in ipairs(DIRECTIONS) do
  for word in row[1]:gmatch "%S+" do
    directions[word] = row
    learn(word, #word <= 2 and word ~= "up" and "initial" or "direction")
  end
end

local misspelt = {}

-- Two letters change places in "idel", and one is left out of "attck".
for word in OFTEN_MISSPELT:gmatch "%S+" do
  misspelt[word] = set_of("slip", traits[word])
  for place = 2, #word - 1 do
    local before, letter, after =
      word:sub(1, place - 1), word:sub(place, place), word:sub(place + 1)
    local swapped, shortened = before .. after:sub(1, 1) .. letter .. after:sub(2), before .. after
    traits[swapped] = traits[swapped] or misspelt[word]
    if #shortened >= SHORTEST_SLIP then
      traits[shortened] = traits[shortened] or misspelt[word]
    end
  end
end

---And one too many has slipped into "deadth".
local function traits_of_slip(word)
  for place = 2, #word > SHORTEST_SLIP and #word - 1 or 0 do
    local meant = word:sub(1, place - 1) .. word:sub(place + 1)
    if misspelt[meant] then
      return misspelt[meant]
    end
  end
end

local function without_ending(word)
  return word:match "^(...+)ing$" or word:match "^(...+)ed$" or word:match "^(...+)s$"
end

---The known action that a word with -ing, -ed or -s is a form of.
---@return string?
local function stem_of(word)
  local root = without_ending(word)
  for _, stem in ipairs(root and { root, root .. "e", (root:match "^(.*(.))%2$") } or {}) do
    if traits[stem] then
      return traits[stem].action and stem or nil
    end
  end
end

---@return table<base.Trait, true>?
local function traits_of(word)
  if traits[word] or not without_ending(word) then
    return traits[word] or traits_of_slip(word)
  end
  return traits[stem_of(word)]
end

local function ends_in(word, ending)
  return #word > #ending and word:sub(-#ending) == ending
end

local function is_action(word)
  local found = traits_of(word)
  return found and found.action and not found.slip
end

---"playerdie", "batfly" and "walkl": any action comes apart from a word that is known too.
---@return integer?
local function joint_of_known(word)
  for place = SHORTEST_JOINED, #word - SHORTEST_JOINED do
    local head = traits[word:sub(1, place)]
    if head and head.being and is_action(word:sub(place + 1)) then
      return place
    end
  end
  local head = word:match "^(...+)[lr]$"
  local is_known = head and (is_action(head) or (traits[head] or {}).being)
  return is_known and not word:find "[aeiou][lr]$" and #head or nil
end

---The length of the first of two words that were joined, if they were.
---@return integer?
local function joint_of(word)
  if traits_of(word) then
    return nil
  end
  for _, side in ipairs(SIDES_BEFORE) do
    if word:sub(1, #side) == side then
      return #side
    end
  end
  for _, side in ipairs(SIDES_AFTER) do
    local head = ends_in(word, side) and word:sub(1, -#side - 1)
    if head and ((traits_of(head) or {}).action or joint_of(head)) then
      return #head
    end
  end
  for action in JOINED_LAST:gmatch "%S+" do
    local rest = word:sub(#action + 1)
    local is_long = JOINED_FIRST[action] and #rest > SHORTEST_JOINED and not rest:find "^er"
    local before = ends_in(word, action) and #word - #action or 0
    if before >= SHORTEST_JOINED or before == 1 and #action > SHORTEST_JOINED then -- "lkick"
      return before
    elseif word:sub(1, #action) == action and (is_long or #rest > 1 and traits_of(rest)) then
      return #action
    end
  end
  return joint_of_known(word)
end

---Lower case for ASCII and for Russian, the two scripts of the table that have capitals.
local function lower(word)
  return (
    word:lower():gsub("\208([\144-\175])", function(last)
      local code = last:byte() + 32
      return code < 192 and "\208" .. string.char(code) or "\209" .. string.char(code - 64)
    end)
  )
end

---A word or a number of a name, and the bytes that it takes.
---@class base.Span
---@field word string in lower case
---@field from integer
---@field to integer
---@field traits table<base.Trait, true>

---"power_up" faces no way, and "Bringer of Death" does not die, though "end of jump" jumps.
---@param before? base.Span
---@param earlier? base.Span
---@return table<base.Trait, true>? traits none if the word means what it does alone
local function traits_after(word, before, earlier)
  local compound = before and word == "up" and traits[before.word .. word]
  if compound and compound.thing then
    return compound
  end
  local is_epithet = before and earlier and before.word == "of" and is_action(word)
  return is_epithet and not (earlier.traits.passing or earlier.traits.backup) and {} or nil
end

local joints = {}

local function add_spans(spans, word, from)
  if joints[word] == nil then
    joints[word] = joint_of(word) or false
  end
  local joint = joints[word]
  if joint then
    add_spans(spans, word:sub(1, joint), from)
    return add_spans(spans, word:sub(joint + 1), from + joint)
  end
  local span = { word = word, from = from, to = from + #word - 1, traits = traits_of(word) or {} }
  span.traits = traits_after(word, spans[#spans], spans[#spans - 1]) or span.traits
  table.insert(spans, span)
end

---A number; capitals before a capitalised word; capitals alone; or a word.
local SHAPES = { "^%d+", "^(%u+)%u%l", "^%u+%f[^%a\128-\255]", "^%u*[%l\128-\255]+" }

---Longer runs of letters are no words, and would take long to search for joints.
local LONGEST_WORD = 64

local spans_by_name = {}

---The words and numbers of a name, in order. Do not change the result.
---@param name string
---@return base.Span[]
function vocabulary.spans(name)
  if spans_by_name[name] then
    return spans_by_name[name]
  end
  local spans, from = {}, name:find "[%w\128-\255]"
  while from do
    local word
    for _, shape in ipairs(SHAPES) do
      word = word or name:match(shape, from)
    end
    add_spans(spans, lower(word:sub(1, LONGEST_WORD)), from)
    spans[#spans].to = from + #word - 1
    from = name:find("[%w\128-\255]", from + #word)
  end
  spans_by_name[name] = spans
  return spans
end

---Without a prefix such as "mixamorig:" or "Rig|".
---@param name string
---@return string
function vocabulary.bare(name)
  return (name:gsub("^.*[:|]", ""))
end

---"mixamorig:LeftUpLeg", "Hero_runleft2" and "upperleg.l" all come apart into lower-case words.
---@param name string
---@return string[]
function vocabulary.words(name)
  local words = {}
  for _, span in ipairs(vocabulary.spans(vocabulary.bare(name))) do
    if not span.word:find "^%d" then
      table.insert(words, span.word)
    end
  end
  return words
end

---Whether any word of a name has a trait.
---@param name string
---@param trait base.Trait
---@return boolean
function vocabulary.says(name, trait)
  for _, span in ipairs(vocabulary.spans(name)) do
    if span.traits[trait] then
      return true
    end
  end
  return false
end

local says = vocabulary.says

---Whether a name says what a character does. "back" and "side" are only views.
---@param name string
---@return boolean
function vocabulary.says_a_deed(name)
  for _, span in ipairs(vocabulary.spans(name)) do
    if span.traits.action and not span.traits.direction then
      return true
    end
  end
  return false
end

local roots = { dead = "die", death = "die", dying = "die", hit = "hurt", damage = "hurt" }

---What an action is called, however it is inflected: "run" for "running", "die" for "dead".
---@param span base.Span
---@return string
function vocabulary.root(span)
  local word = span.word
  local stem = not traits[word] and span.traits.action and stem_of(word)
  word = stem or word
  return span.traits.idle and "idle" or roots[word] or word
end

---Whether a name says what a character does, or which way it faces.
---@param name string
---@return boolean
function vocabulary.names_a_clip(name)
  return says(name, "action") or says(name, "direction")
end

---Whether a name tells nothing, like "frame" or "sprite-sheet".
---@param name string
---@return boolean
function vocabulary.is_filler(name)
  local unsized = name:gsub("%d+[xX]%d+", "") -- "120x80_PNGSheets"
  name = unsized:find "%a" and unsized or name
  for _, word in ipairs(vocabulary.words(name)) do
    if not (traits[word] or {}).filler then
      return false
    end
  end
  return not name:find "[^%a%s_.%-/#]" -- a number or a letter of another script tells something
end

---Whether it names something that is done once, like "death" or "attack2", but not "jump_loop".
---@param name string
---@param is_keyed? boolean whether the clip moves bones, and is not drawn frame by frame
---@return boolean
function vocabulary.plays_once(name, is_keyed)
  if says(name, "repeats") then
    return false
  end
  return says(name, "once") or (is_keyed == true and says(name, "ends"))
end

---Whether the character should be at its full height throughout.
---@param name string
---@return boolean
function vocabulary.is_upright(name)
  return says(name, "upright") and not (says(name, "bent") or says(name, "airborne"))
end

---Whether it goes round on the spot, unlike an action, which starts from the idle.
---@param name string
---@return boolean
function vocabulary.is_cycle(name)
  return says(name, "looping") and not says(name, "bent")
end

---The heading that a clip's name claims, clockwise from ahead or from up the screen.
---@param name string
---@param on_screen? boolean
---@return number? degrees
function vocabulary.heading(name, on_screen)
  local right, ahead = 0, 0
  for _, word in ipairs(vocabulary.words(name)) do
    local direction = (directions[word] or {})[on_screen and "screen" or "body"]
    if direction then
      right, ahead = right + direction[1], ahead + direction[2]
    end
  end
  if right ~= 0 or ahead ~= 0 then
    return math.deg(math.atan2(right, ahead))
  end
end

return vocabulary
