-- The words that rigmill knows in the name of a clip or a file, and what each says. Only
-- vocabulary.lua reads these tables; everything else asks that.
local lexicon = {}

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
---| "tumbling" it is on the ground, but not on its feet
---| "sized" a form of the character that has a size of its own: "small_walk"
---| "passing" it leads from one state to another: "run_start", "idle_to_run"
---| "direction" a way to face, or a view
---| "initial" a letter or two that may stand for a direction
---| "slip" it is a known word, misspelt
---| "manner" how, or with what, an action is done: "double_jump", "sword_idle"
---| "being" a kind of character
---| "thing" what a character has or makes, but is not
---| "limb" a part of a body
---| "pieces" a folder of the layers that whole pictures are made of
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
lexicon.MEANINGS = {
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
  { "ground knock grab use item items draw open close rise hide upstrike", "brief" },
  { "ability ultimate magic finisher launcher counter dissolve catch caught stumble", "brief" },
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
  { "slide roll deslizar rodar", "tumbling" },
  { "small little mini tiny big large giant", "sized" },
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
      .. "grass lava tree cloud bg menu title powerup levelup boom",
    "thing",
  },
  { "limb limbs head body torso arm arms leg legs hand hands foot feet wing tail", "thing limb" },
  { "parts bodyparts gibs", "thing limb" },
  { "parts bodyparts layers", "pieces" },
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
lexicon.DIRECTIONS = {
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

return lexicon
