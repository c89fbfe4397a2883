---@meta rigmill.native
-- What the host's C gives the Lua module. This file is never run. Pipelines use `rigmill` instead.
-- Reads are tracked; a function that can fail gives nil and the cause.

---@class rigmill.Glob
---@field files rigmill.File[]
---@field searches_out boolean the pattern names the output folder itself
---@field omissions { path: string, cause: string }[] the folders and links that were passed over

---@class rigmill.Native
---@field version string
---@field project string absolute
---@field image table the methods of images
---@field blob table the methods of blobs
---@field file_metatable table
---@field step_metatable table
---@field future_metatable table
---@field folded_metatable table
---@field read fun(path: string): string?, string?
---@field look fun(kind: "F"|"P"|"V", subject: string): string? the input's hash, unless missing
---@field glob fun(pattern: string): rigmill.Glob
---@field list_folder fun(path: string): string[]?, string? it and all within; folders end in "/"
---@field peek fun(path: string): string?, string? as `read`, but untracked
---@field dump fun(name: string, content: string): string?, string? gives its path in the cache
---@field absolute fun(path: string): string
---@field root fun(path: string): string the "/" or "C:/" that it begins with, or ""
---@field is_folder fun(path: string): boolean untracked
---@field compile fun(path: string, source: string): function?, string?
---@field recall fun(path: string): function? as compiled before, if the file is unchanged
---@field new_blob fun(content: string): rigmill.Blob
---@field hash fun(...: any): string
---@field fold fun(value: table): string? none unless it is plain data
---@field unfold fun(bytes: string): table
---@field count_folded fun(bytes: string): integer
---@field check_data fun(value: any) raises an error unless it can pass to or from a step
---@field json fun(value: any, indent: integer): string
---@field suggest fun(typed: string, candidates: string[]): string?
---@field natural_less fun(left: string, right: string): boolean
---@field call fun(plugin: string, step: string, ...: any): rigmill.Outcome
---@field submit fun(step: rigmill.Step, site: rigmill.Site?, ...: any): true|string|nil, string?
---@field wait fun(future: integer?): { failed: boolean, value: any, findings: rigmill.Finding[] }
---@field preview fun(future: integer, subject: any)
---@field search_path fun(): string[] the folders of $RIGMILL_PATH; each ends in "/"
---@field plugins fun(): string[]
---@field describe fun(plugin: string): table?, string?
---@field execute fun(request: table): table
local native = {}

return native
