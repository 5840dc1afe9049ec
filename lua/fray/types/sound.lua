---@meta
-- Sound effects and music.

---@class fray.SoundDefinition
---@field file? string A WAV, Ogg Vorbis, Opus, FLAC or MP3 file, relative to the game's folder.
---@field files? string[] In place of `file`: one is picked each time, and never the same twice running.
---@field volume? number From 0 to 1, which is the default.
---@field pitch? number From 0.25 to 4. The default is 1, and 2 is an octave higher and half as long.
---@field pitch_variation? number Each play's pitch is off by up to this fraction, from 0 (the default) to 0.75.
---@field voices? integer How many may sound at once, from 1 to 32. The default is 4.
---@field group? string The volume group, which is made if it is new. The default is `"effects"`.

---@class fray.MusicDefinition
---@field file string Relative to the game's folder. It is streamed.
---@field volume? number From 0 to 1, which is the default.
---@field loop? boolean The default is true.
---@field group? string The volume group. The default is `"music"`.

---@class fray.SoundOptions
---@field volume? number Multiplies the definition's, from 0 to 1.
---@field pitch? number Multiplies the definition's, from 0.25 to 4.
---@field x? number With `y`, where in the world it comes from. It is panned, and fades out beyond the view.
---@field y? number With `x`, where in the world it comes from.

---@class fray.MusicOptions
---@field fade? number Seconds for the old tune to fade out, and then for the new one to fade in, up to 60. The default is 0.

---@class fray.PlayedSound
---@field name string The sound.
---@field file string The file that was picked.
---@field volume number Before the volume groups.
---@field pitch number With its variation.
---@field pan number From -1 on the left to 1 on the right.
---@field tick integer What `world:tick()` was.

---@class fray.World
local World = {}

---Defines a sound effect.
---@param name string
---@param definition fray.SoundDefinition
function World:sound(name, definition) end

---Defines a tune.
---@param name string
---@param definition fray.MusicDefinition
function World:music(name, definition) end

---Plays a sound effect, unless it has used up its voices in this tick.
---@param name string
---@param options? fray.SoundOptions
function World:play_sound(name, options) end

---Changes the music. A looping tune that is already on carries on.
---@param name string
---@param options? fray.MusicOptions
function World:play_music(name, options) end

---Stops the music.
---@param options? fray.MusicOptions
function World:stop_music(options) end

---The tune that was last played and has not been stopped.
---@return string?
function World:current_music() end

---The volume of a group: `"master"`, `"effects"`, `"music"` or one that a definition names.
---@param group string
---@return number
function World:volume(group) end

---Sets the volume of a group, from 0 to 1. It applies at once, to what is playing too.
---@param group string
---@param volume number
function World:set_volume(group, volume) end

---For specs: the effects played since the last call, oldest first. Only the last 256 are kept, and a window takes them itself.
---@return fray.PlayedSound[]
function World:take_sounds() end
