"""Each game's vocabulary, logic trees and policies."""
