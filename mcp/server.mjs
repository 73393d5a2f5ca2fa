#!/usr/bin/env node
import "../dist/mcp-server.js";
