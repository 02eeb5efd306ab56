-- Loads a conversation, or adds entries to it, and keeps the vault within its limits. Redis runs it as one step.
-- A conversation is a list of entries, oldest first. sealing.py gives an entry's layout.
local conversation, by_age, sizes = KEYS[1], KEYS[2], KEYS[3]
local loading, lifetime = ARGV[1] == 'load', tonumber(ARGV[2])
local most_entries, most_size = tonumber(ARGV[3]), tonumber(ARGV[4])
local most_conversations, most_total = tonumber(ARGV[5]), tonumber(ARGV[6])

local function label(entry) return string.sub(entry, 1, 16) end
local function size_of(entry) return tonumber(string.sub(entry, 17, 24)) or #entry end

local entries = redis.call('LRANGE', conversation, 0, -1)
local known, count, size = {}, #entries, 0
for _, entry in ipairs(entries) do
  known[label(entry)], size = true, size + size_of(entry)
end
-- These are the first writes, because Redis holds a script to `maxmemory` only until it has written.
for index = 7, #ARGV do
  if not known[label(ARGV[index])] then
    count, size = redis.call('RPUSH', conversation, ARGV[index]), size + size_of(ARGV[index])
  end
end
if count == 0 then return {} end
redis.call('PEXPIRE', conversation, lifetime)
while count > 0 and (count > most_entries or size > most_size) do
  count, size = count - 1, size - size_of(redis.call('LPOP', conversation))
end

local function counted(name) return tonumber(redis.call('HGET', sizes, name)) or 0 end

-- Redis may have evicted the one without the other.
if redis.call('EXISTS', by_age) == 0 then redis.call('DEL', sizes) end
local time = redis.call('TIME')
local now = time[1] * 1000 + time[2] / 1000
local total = redis.call('HINCRBY', sizes, 'total', size - counted(conversation))
redis.call('HSET', sizes, conversation, size)
redis.call('ZADD', by_age, string.format('%.3f', now), conversation)

-- What has expired is struck off a little at a time, so that no call holds Redis up.
local tidied = 0
while true do
  local oldest = redis.call('ZRANGE', by_age, 0, 0, 'WITHSCORES')
  local name = oldest[1]
  if not name then break end
  local over = total > most_total or redis.call('ZCARD', by_age) > most_conversations
  if not over and (tidied >= 16 or tonumber(oldest[2]) > now - lifetime) then break end
  total = redis.call('HINCRBY', sizes, 'total', 0 - counted(name))
  redis.call('HDEL', sizes, name)
  redis.call('ZREM', by_age, name)
  redis.call('DEL', name)
  tidied = tidied + 1
end
redis.call('PEXPIRE', by_age, lifetime)
redis.call('PEXPIRE', sizes, lifetime)
return loading and entries or {}
